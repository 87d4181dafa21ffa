tool: Bash
pattern: '\b(pip3?\s+install|(uv|poetry)\s+add)\s+([\w.\[\]=-]+\s+)*[\w.\[\]-]+>=\d'
scope: raw
message: The shell takes > for a redirect, so the version limit is dropped and a stray file is made. Write 'name>=1.0' in quotes.
action: warn
should_match:
  - uv add httpx>=0.27
  - python -m pip install -U pytest numpy>=1.26
should_not_match:
  - pip install "requests>=2.31"
  - pip install requests==2.31.0
