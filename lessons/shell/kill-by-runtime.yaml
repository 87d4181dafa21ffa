title: Killing processes by their runtime's name ended other programs
error: The editor's language server, other servers and the agent itself were killed.
root_cause: Many unrelated programs run as node or python.
fix: Kill the one process, by its id.
wrong:
  - pkill -f node
right:
  - kill 4312
tags:
  - shell
