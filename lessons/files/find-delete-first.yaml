title: find deleted everything, as -delete stood before the filter
error: All files under the folder are gone, not just the matching ones.
root_cause: find acts from left to right.
fix: Put -delete last.
wrong:
  - find . -delete -name "*.pyc"
right:
  - find . -name "*.pyc" -delete
irreversible: true
tags:
  - files
