title: A test watcher never returned
error: The tests ran, and the call then hung until its timeout.
root_cause: Watch mode waits for the next change.
fix: Run the tests once.
wrong:
  - npx jest --watch
right:
  - npx jest
tags:
  - hangs
