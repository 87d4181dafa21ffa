title: A forced switch threw away uncommitted work
error: The edits that had stopped the switch are gone.
root_cause: --force gets past local changes by overwriting them.
fix: Stash the changes, then switch.
wrong:
  - git checkout -f main
right:
  - git stash && git checkout main
irreversible: true
tags:
  - git
