title: An unquoted glob stopped grep before it ran
error: zsh answered "no matches found", and with stderr hidden it looked like an empty search.
root_cause: The shell expands the pattern itself, and zsh fails if no file fits.
fix: Put the pattern in quotes.
wrong:
  - grep -rn parse --include=*.py .
right:
  - grep -rn parse --include='*.py' .
tags:
  - shell
