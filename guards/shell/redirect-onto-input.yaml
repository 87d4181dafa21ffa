tool: Bash
pattern: '^jq\s(?:[^>]*\s)?([\w./-]+)\s*>\s*\1(\s|$)'
message: Redirecting onto an input file empties it before the command reads it. Write to a temporary file, then mv it.
action: pause
should_match:
  - jq -S . data.json > data.json
  - jq -c . out/a.json >out/a.json
should_not_match:
  - jq . data.json > pretty.json
  - jq . data.json > data.json.new
known_misses:
  - sort names.txt > names.txt
