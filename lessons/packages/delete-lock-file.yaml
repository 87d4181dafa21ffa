title: Deleting the lock file upgraded every dependency
error: The install worked, and unrelated code broke.
root_cause: Without a lock file each package resolves to its newest version.
fix: Keep the lock file, and delete only the installed packages.
wrong:
  - rm -rf node_modules package-lock.json
right:
  - rm -rf node_modules && npm ci
tags:
  - packages
