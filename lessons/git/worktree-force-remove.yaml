title: Removing a worktree by force deleted unfinished work
error: Uncommitted and untracked files in the worktree are gone.
root_cause: Git had refused because of those files, and --force overrides that.
fix: Look at git status there, then commit or stash.
wrong:
  - git worktree remove --force ../review
right:
  - git worktree remove ../review
irreversible: true
tags:
  - git
