tool: Bash
pattern: '^git\s+(checkout|switch)\s(.*\s)?(-f|--force|--discard-changes)(\s|$)'
message: A forced switch overwrites uncommitted edits for good. Run git stash first, and switch without force.
action: pause
should_match:
  - git switch --discard-changes main
  - git checkout main --force
should_not_match:
  - git switch -c fix/login
  - git switch --force-create fix/login
