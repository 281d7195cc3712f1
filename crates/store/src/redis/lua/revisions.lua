#!lua flags=no-writes
-- Returns the revision of each save in KEYS, or nil. One key of the wrong type must not keep the
-- other saves from being checked, so it counts as missing.

local revisions = {}
for index, key in ipairs(KEYS) do
  local revision = redis.pcall('HGET', key, '@')
  revisions[index] = type(revision) == 'string' and revision
end
return revisions
