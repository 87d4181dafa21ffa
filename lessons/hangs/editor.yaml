title: An editor waited for a person
error: The call hung until its timeout.
root_cause: An agent has no terminal to type in.
fix: Change the file with the edit tool.
wrong:
  - vim src/app.py
right:
  - cat src/app.py
tags:
  - hangs
