tool: Bash
pattern: '^git\s+config\s+(set\s+)?--global\s+user\.(name|email)\s+[^\s>&|\d]'
message: This changes the author of the user's commits in every repository. Leave out --global, or use git -c user.name=... for one command.
action: warn
should_match:
  - git config --global user.name "Test User"
  - git config set --global user.name Bot
should_not_match:
  - git config --global user.name
  - git config --global user.email 2>/dev/null
