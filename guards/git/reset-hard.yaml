tool: Bash
pattern: '^git\s+reset\b.*\s--hard\b'
message: git reset --hard destroys every uncommitted edit in the tree. Use git reset --keep, or run git stash first.
action: pause
should_match:
  - git reset --hard
  - git fetch && git reset -q --hard origin/main
should_not_match:
  - git reset --soft HEAD~1
  - git commit -m "never git reset --hard"
