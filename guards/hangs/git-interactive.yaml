tool: Bash
pattern: '^git\s+(rebase\s(.*\s)?(-i|--interactive)|add\s(.*\s)?(--patch|--interactive))(\s|$)'
unless: EDITOR=|editor=|<
message: This waits for an editor or for keys, and you have no terminal. Set GIT_SEQUENCE_EDITOR for a rebase, or stage whole files by name.
action: warn
should_match:
  - git add --patch src/app.py
  - git rebase --autosquash --interactive main
should_not_match:
  - git rebase main
  - git add src/app.py
known_misses:
  - git add -p
