title: An unquoted >= became a redirect
error: pip installed any version, and a file named =2.0 appeared.
root_cause: The shell reads > as a redirect.
fix: Put the requirement in quotes.
wrong:
  - pip install requests>=2.31
right:
  - pip install 'requests>=2.31'
tags:
  - shell
