title: A private key was written into the repository
error: The key had to be replaced everywhere.
root_cause: It was pasted into a tracked file.
fix: Keep it outside the repository, and refer to its path.
tool:
  - Edit
  - Write
wrong:
  - path: deploy/key.pem
    content: |-
      -----BEGIN PRIVATE KEY-----
      AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
right:
  - path: settings.py
    content: KEY = Path(os.environ["KEY_FILE"]).read_text()
tags:
  - secrets
