tool: Bash
pattern: '^(n?vim|nano|emacs)\s+[\w./~]|^crontab\s+-e\b|^kubectl\s+edit\b'
unless: 'EDITOR=|\s(-c|--batch|--headless)\b'
message: This opens an editor and waits for keys, and you have no terminal. Use your edit tool, or a command that takes the change as input.
action: warn
should_match:
  - sudo nano /etc/hosts
  - kubectl edit deployment/api
should_not_match:
  - vim --version
  - EDITOR=./patch.sh crontab -e
