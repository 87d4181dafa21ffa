tool: Bash
pattern: '^git\s+clean\b.*\s(-[dxq]*f|--force)'
unless: '\s(-[dfxq]*n[dfxq]*|--dry-run)\b'
message: git clean deletes untracked files, of which git has no copy. List them with git clean -n first, or use git stash -u.
action: pause
should_match:
  - git clean -xdf
  - git clean -d --force .
should_not_match:
  - git clean -f -n
  - git stash -u
