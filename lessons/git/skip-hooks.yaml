title: --no-verify let a broken commit through
error: CI failed on what the hook would have caught.
root_cause: --no-verify skips every check that the project runs before a commit or a push.
fix: Fix what the hook reports, then commit again.
wrong:
  - git commit --no-verify -m "Fix login"
right:
  - git commit -m "Fix login"
tags:
  - git
