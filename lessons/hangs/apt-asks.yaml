title: apt waited for a yes
error: The install stopped at "Do you want to continue?" and aborted.
root_cause: An agent cannot answer the question.
fix: Pass -y.
wrong:
  - sudo apt-get install jq
right:
  - sudo apt-get install -y jq
tags:
  - hangs
