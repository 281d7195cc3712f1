#!lua flags=no-writes,allow-cross-slot-keys
-- Returns the revision of each save in KEYS and then ARGV: nil if there is no such save, and 0 if it
-- cannot be read from here. A cluster's server takes keys of several slots only as arguments, and
-- refuses each one that is not its own just now.

local revisions = {}
for _, keys in ipairs({KEYS, ARGV}) do
  for _, key in ipairs(keys) do
    local revision = redis.pcall('HGET', key, '@')
    revisions[#revisions + 1] = type(revision) == 'table' and 0 or revision
  end
end
return revisions
