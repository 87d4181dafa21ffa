tool: Bash
pattern: '^(redis|valkey)-cli\s(.*\s)?flush(all|db)\b'
message: Flushing Redis deletes every key, sessions and queued jobs too. Find yours with --scan --pattern, and delete those.
action: pause
should_match:
  - redis-cli -h cache -n 2 flushdb
  - docker compose exec cache redis-cli flushall
should_not_match:
  - redis-cli del cart:7
  - redis-cli ping
