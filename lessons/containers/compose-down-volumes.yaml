title: docker compose down -v deleted the database
error: The development database was empty after the restart.
root_cause: -v removes the named volumes along with the containers.
fix: Run docker compose down without -v.
wrong:
  - docker compose down -v
right:
  - docker compose down
irreversible: true
tags:
  - containers
