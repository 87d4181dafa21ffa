tool: Bash
pattern: '^git\s+checkout\s+(\S+\s+)?(--\s+\S|\.(\s|$))'
unless: '--(ours|theirs)\b'
message: git checkout of a path discards its uncommitted edits for good, also those that are not yours. Look at git diff first, or use git stash push -- PATH.
action: pause
should_match:
  - git checkout -- .
  - git -C api checkout HEAD -- setup.cfg
  - git checkout .
should_not_match:
  - git checkout main
  - git checkout -b fix/login
  - git checkout --theirs -- yarn.lock
known_misses:
  - git checkout src/app.py
