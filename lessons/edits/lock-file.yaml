title: A lock file was edited by hand
error: The next install failed on a checksum, or undid the change.
root_cause: A lock file is derived from the manifest, and its hashes must agree.
fix: Change the manifest, and let the package manager write the lock file.
tool:
  - Edit
  - Write
wrong:
  - path: package-lock.json
    content: '"version": "4.17.21",'
right:
  - path: package.json
    content: '"lodash": "4.17.21",'
tags:
  - edits
