title: rm -r deleted far more than the project
error: The home directory, or the whole checkout with its history, is gone.
root_cause: rm has no undo, and the target was a directory that holds everything else.
fix: Name the folders to delete one by one.
wrong:
  - rm -rf ~
right:
  - rm -rf build
irreversible: true
tags:
  - files
