title: chmod 777 opened files to every user
error: Any account on the machine could change the files, and ssh refused the keys among them.
root_cause: 777 hides a wrong owner instead of fixing it.
fix: Fix the owner, or grant only the bit that is missing.
wrong:
  - chmod -R 777 uploads
right:
  - chmod -R u+rwX uploads
tags:
  - files
