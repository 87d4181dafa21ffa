title: A real token was written into a source file
error: It reached the repository, and had to be revoked.
root_cause: The value was pasted where a variable belongs.
fix: Read it from the environment.
tool:
  - Edit
  - Write
wrong:
  - path: deploy.py
    content: TOKEN = "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
right:
  - path: deploy.py
    content: TOKEN = os.environ["GITHUB_TOKEN"]
tags:
  - secrets
