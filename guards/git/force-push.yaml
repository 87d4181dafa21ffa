tool: Bash
pattern: '^git\s+push\b.*\s(--force|-[uq]?f[uq]?|\+\S+)(\s|$)'
unless: --dry-run
message: A force push discards commits that others pushed. Use --force-with-lease.
action: pause
should_match:
  - cd api && git push origin dev -f
  - git push origin +main
should_not_match:
  - git push -u origin fix/login
  - git push --force --dry-run
