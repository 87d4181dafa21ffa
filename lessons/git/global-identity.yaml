title: git config --global changed the user's name in every repository
error: Later commits in other projects carried a made-up author.
root_cause: --global writes to the home directory, and outlives the task.
fix: Set it for one command with git -c, or for one repository without --global.
wrong:
  - git config --global user.email bot@example.com
right:
  - git config user.email bot@example.com
tags:
  - git
