title: A file of secrets was committed
error: The keys had to be replaced, as history keeps them.
root_cause: The file was staged by name.
fix: Commit an example file, and keep the real one in .gitignore.
wrong:
  - git add .env
right:
  - git add .env.example
tags:
  - secrets
