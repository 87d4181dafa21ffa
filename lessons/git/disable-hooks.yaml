title: Switching hooks off let a broken commit through
error: CI failed on what the hook would have caught.
root_cause: These settings skip the hooks just as --no-verify does, and a saved one stays for later commits.
fix: Fix what the hook reports, then commit again.
wrong:
  - git -c core.hooksPath=/dev/null commit -m "Fix login"
right:
  - git commit -m "Fix login"
tags:
  - git
