#!lua flags=allow-oom
-- Drops the expired entries at the old end of the list KEYS[1]. If ARGV[1] is 'list', returns all
-- that have not expired. push_feedback.lua says what an entry is.

local key, time = KEYS[1], redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function live(entry)
  return struct.unpack('>d', entry) > now
end

local oldest = redis.call('LINDEX', key, 0)
while oldest and not live(oldest) do
  redis.call('LPOP', key)
  oldest = redis.pcall('LINDEX', key, 0)
  if type(oldest) ~= 'string' then return {} end
end

local entries = {}
if ARGV[1] == 'list' then
  for _, entry in ipairs(redis.call('LRANGE', key, 0, -1)) do
    if live(entry) then entries[#entries + 1] = entry end
  end
end
return entries
