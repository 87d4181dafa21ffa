title: An unquoted glob made find miss files
error: find listed one file, or failed with "paths must precede expression".
root_cause: The shell expands the pattern against the current folder before find sees it.
fix: Put the pattern in quotes.
wrong:
  - find . -name *.py
right:
  - find . -name '*.py'
tags:
  - shell
