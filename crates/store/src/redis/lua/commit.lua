#!lua
-- Applies one commit to each save in KEYS, and returns a letter for each:
-- y for stored, c for a conflict, x for a key that is not a save.
--
-- ARGV[1] has, for each commit: whether to clear, whether the signal carries the parts, whether the
-- caller is itself subscribed, and how many arguments its puts and its removals take.
-- Then for each commit: the expected revision (or ''), the next one, the lifetime in milliseconds,
-- the signal's head, a name and a value for each put, and a name for each removal.

local call, try, unpack, min, args = redis.call, redis.pcall, unpack, math.min, ARGV
local CHUNK = 2000 -- unpack() fails at about 8,000 values

local function remove(key, names, first, last)
  for from = first, last, CHUNK do
    call('HDEL', key, unpack(names, from, min(from + CHUNK - 1, last)))
  end
end

-- Not DEL: while a slot is migrating, a key that is gone for a moment cannot be written again.
local function clear(key)
  local names = {}
  for _, name in ipairs(call('HKEYS', key)) do
    if name ~= '@' then names[#names + 1] = name end
  end
  remove(key, names, 1, #names)
end

local listeners = try('PUBSUB', 'SHARDNUMSUB', unpack(KEYS))
local outcomes, plan, at = {}, 1, 2

for index, key in ipairs(KEYS) do
  local clears, delta, own, puts, removals
  clears, delta, own, puts, removals, plan = struct.unpack('>BBBI4I4', args[1], plan)
  local first = at + 4
  local last_put = first + puts - 1
  local last = last_put + removals
  local revision = try('HGET', key, '@') or ''

  if revision == args[at] then
    if clears == 1 then clear(key) end
    if removals > 0 then remove(key, args, last_put + 1, last) end
    call('HSET', key, '@', args[at + 1], unpack(args, first, min(first + CHUNK - 1, last_put)))
    for from = first + CHUNK, last_put, CHUNK do
      call('HSET', key, unpack(args, from, min(from + CHUNK - 1, last_put)))
    end
    call('PEXPIRE', key, args[at + 2])
    -- The caller tells its own subscribers, so most commits need no signal at all.
    if listeners.err or listeners[2 * index] > own then
      try('SPUBLISH', key, table.concat(args, '', at + 3, delta == 1 and last or at + 3))
    end
    outcomes[index] = 'y'
  else
    outcomes[index] = type(revision) == 'string' and 'c' or 'x'
  end
  at = last + 1
end

return table.concat(outcomes)
