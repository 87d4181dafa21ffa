tool: Bash
pattern: '^find\s.*\s-delete\s+-(i?name|i?path|type|mtime|newer|size)\b'
message: find runs -delete before the tests after it, so an early -delete removes everything. Put -delete last.
action: pause
should_match:
  - find logs -delete -mtime +7
  - find . -type f -delete -name "*.tmp"
should_not_match:
  - find logs -mtime +7 -delete -print
  - find . -type f
