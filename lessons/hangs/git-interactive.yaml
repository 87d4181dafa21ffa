title: An interactive git command waited for a person
error: The call hung until its timeout, or did nothing.
root_cause: An agent has no terminal to answer in.
fix: Give git its answers beforehand.
wrong:
  - git rebase -i HEAD~3
right:
  - 'GIT_SEQUENCE_EDITOR=: git rebase -i --autosquash HEAD~3'
tags:
  - hangs
