title: Expiring the reflog removed the way back
error: A commit lost in a rebase could not be recovered.
root_cause: The reflog is all that keeps unreachable commits alive.
fix: Leave pruning to git gc, with its default grace period.
wrong:
  - git reflog expire --expire=now --all
right:
  - git gc
irreversible: true
tags:
  - git
