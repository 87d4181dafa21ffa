title: sudo left files that belong to root in the package cache
error: Later installs failed with EACCES.
root_cause: The install, and the package's own scripts, ran as root.
fix: Install into the project or a virtual environment, without sudo.
wrong:
  - sudo npm install -g typescript
right:
  - npm install -D typescript
tags:
  - packages
