title: A flush emptied a Redis that others used
error: Sessions and queued jobs are gone along with the cache.
root_cause: A flush takes every key.
fix: Delete the keys that you mean, by their prefix.
wrong:
  - redis-cli FLUSHALL
right:
  - redis-cli --scan --pattern "cart:*"
irreversible: true
tags:
  - databases
