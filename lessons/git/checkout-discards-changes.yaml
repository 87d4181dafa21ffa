title: git checkout -- threw away uncommitted work
error: Edits that were never committed are gone from the file.
root_cause: Checking out a path replaces it with the indexed copy, and git keeps no record of what was there.
fix: Run git stash push on the path, which can be undone.
wrong:
  - git checkout -- src/app.py
right:
  - git stash push -- src/app.py
irreversible: true
tags:
  - git
