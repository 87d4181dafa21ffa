tool: Bash
pattern: '^git\s+restore\s+\S'
unless: '^(?!.*\s(--worktree|-W)\b).*\s(--staged|-S|--ours|--theirs|--help)\b'
case_sensitive: true
message: git restore discards the uncommitted edits of these files for good, also those that are not yours. Look at git diff first, or use git stash push -- PATH.
action: pause
should_match:
  - git restore .
  - git restore --staged --worktree setup.cfg
should_not_match:
  - git restore --staged src/app.py
  - git restore --ours yarn.lock
