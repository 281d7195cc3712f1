#!lua
-- Runs each command that reading and committing a save use, on KEYS[1], and leaves nothing behind.

local call, key = redis.call, KEYS[1]
call('HGET', key, '@')
call('HMGET', key, '@')
call('HGETALL', key)
call('HKEYS', key)
call('HDEL', key, '@')
call('HSET', key, '@', '')
call('PEXPIRE', key, 0)
