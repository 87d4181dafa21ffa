title: Deleting .git lost the repository's history
error: Unpushed commits, stashes and branches are gone.
root_cause: They were stored nowhere else.
fix: Repair the repository, or move .git aside.
wrong:
  - rm -rf .git
right:
  - mv .git ../git-backup
irreversible: true
tags:
  - files
