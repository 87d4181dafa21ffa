tool: Bash
pattern: '^ch(own|mod)\s+(-\w*R\w*|--recursive)\s+\S+\s+/(usr(/bin|/lib)?|etc|var|bin|lib)?/?(\s|$)'
message: Changing the owners or modes of system files breaks sudo and cannot be undone. Work in a folder that the user owns.
action: pause
should_match:
  - chmod -R 755 /etc
  - sudo chown -R dev:dev /
should_not_match:
  - sudo chown -R www-data /var/www/shop
  - chmod -R u+w build
