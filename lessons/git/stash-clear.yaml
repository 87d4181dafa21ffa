title: git stash clear deleted work that was put aside
error: Stashes from other tasks and other worktrees are gone.
root_cause: All worktrees share one list of stashes, and clear empties it.
fix: Drop only the stash that you made, by its name.
wrong:
  - git stash clear
right:
  - git stash drop stash@{0}
irreversible: true
tags:
  - git
