#!lua
-- Adds ARGV[1] to the list KEYS[1] for ARGV[2] milliseconds, and keeps the newest ARGV[3] entries.
-- An entry begins with the time when it expires, in milliseconds, as an eight-byte float.

local key, time = KEYS[1], redis.call('TIME')
local expires = time[1] * 1000 + math.floor(time[2] / 1000) + ARGV[2]
local excess = redis.call('RPUSH', key, struct.pack('>d', expires) .. ARGV[1]) - ARGV[3]
if redis.call('PTTL', key) < tonumber(ARGV[2]) then redis.call('PEXPIRE', key, ARGV[2]) end
if excess > 0 then redis.call('LTRIM', key, excess, -1) end
