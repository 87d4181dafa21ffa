title: pip changed the system's Python
error: Tools of the operating system failed on a library that pip had replaced.
root_cause: The flag switches off the protection of the Python that the system depends on.
fix: Install into a virtual environment.
wrong:
  - pip install --break-system-packages requests
right:
  - .venv/bin/pip install requests
tags:
  - packages
