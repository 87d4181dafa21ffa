tool: Bash
pattern: '\bpip3?\s+install\b.*--break-system-packages'
message: This can replace libraries that the operating system's own tools need. Use a virtual environment, or pipx for a program.
action: warn
should_match:
  - python3 -m pip install -U pyyaml --break-system-packages
  - sudo pip3 install ruff --break-system-packages
should_not_match:
  - pipx install ruff
  - pip install -e .
