tool: Bash
pattern: '^sudo\s+(-\w+\s+)*(npm\s+(install|i)|(python3?\s+-m\s+)?pip3?\s+install|yarn\s+global|gem\s+install)\b'
message: This runs the package's scripts as root, and leaves files that break later installs. Install into the project or a virtual environment.
action: warn
should_match:
  - sudo -H pip3 install requests
  - sudo python3 -m pip install ruff
should_not_match:
  - pipx install ruff
  - sudo apt-get install -y npm
