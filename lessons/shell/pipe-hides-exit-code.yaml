title: A pipe hid a failing test run
error: The next step ran although the tests had failed.
root_cause: A pipeline's exit status is that of its last command, and tail always succeeds.
fix: Run set -o pipefail first.
wrong:
  - pytest | tail -5 && git commit -am "Fix login"
right:
  - set -o pipefail; pytest | tail -5 && git commit -am "Fix login"
tags:
  - shell
