tool: Bash
pattern: '^git\s+stash\s+clear\b'
message: git stash clear deletes every stash, the user's own and those of other worktrees too. Look at git stash list, and drop only the one that you made.
action: pause
should_match:
  - git -C api stash clear
  - git stash pop && git stash clear
should_not_match:
  - git stash list
  - git stash pop
