#!lua flags=no-writes
-- Returns, as names and values in turn, the revision of the save KEYS[1] and the parts whose names
-- begin with any of ARGV.

local sub, found = string.sub, {}

local function wanted(name)
  for index = 1, #ARGV do
    if sub(name, 1, #ARGV[index]) == ARGV[index] then return true end
  end
  return name == '@'
end

for _, name in ipairs(redis.call('HKEYS', KEYS[1])) do
  if wanted(name) then
    found[#found + 1] = name
    found[#found + 1] = redis.call('HGET', KEYS[1], name)
  end
end
return found
