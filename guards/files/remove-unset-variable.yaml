tool: Bash
pattern: '^rm\s+(\S+\s+)*?"?\$\{?\w+\}?"?/\*?(\s|$)'
message: If the variable that starts its path is empty, rm deletes from the root directory. Write "${NAME:?}"/ so that the shell stops instead.
action: pause
should_match:
  - rm -rf "${OUT}"/*
  - rm -rf "$TARGET/"
should_not_match:
  - rm -rf "$tmp"
  - rm -f "$OUT/report.json"
