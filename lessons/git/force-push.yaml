title: A force push overwrote other people's commits
error: Commits disappeared from the shared branch.
root_cause: --force replaces the remote branch whatever it holds.
fix: Push with --force-with-lease.
wrong:
  - git push --force origin main
right:
  - git push --force-with-lease origin main
irreversible: true
tags:
  - git
