title: git push --mirror deleted branches on the remote
error: Every remote branch that this clone lacked is gone.
root_cause: --mirror and --prune make the remote look like the local clone.
fix: Push the branches that you mean, by name.
wrong:
  - git push --mirror origin
right:
  - git push origin main
irreversible: true
tags:
  - git
