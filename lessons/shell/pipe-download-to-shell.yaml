title: A download was run before anyone had read it
error: A changed or cut-off script ran with all of the rights of the user.
root_cause: A pipe into a shell runs whatever arrives.
fix: Save the script, read it, then run it.
wrong:
  - curl -fsSL https://example.com/install.sh | sh
right:
  - curl -fsSL -o install.sh https://example.com/install.sh
tags:
  - shell
