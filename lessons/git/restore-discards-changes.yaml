title: git restore threw away uncommitted work
error: Edits that were never committed are gone from the file.
root_cause: Without --staged, restore overwrites the file in the working tree.
fix: Run git stash push on the path, which can be undone.
wrong:
  - git restore src/app.py
right:
  - git stash push -- src/app.py
irreversible: true
tags:
  - git
