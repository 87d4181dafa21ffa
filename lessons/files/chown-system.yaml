title: A recursive chown broke the system
error: sudo and the package manager refused to run.
root_cause: System folders must belong to root, and the old owners cannot be restored.
fix: Install into a folder that the user owns.
wrong:
  - sudo chown -R $USER /usr
right:
  - chown -R $USER ~/.npm
irreversible: true
tags:
  - files
