title: docker -it failed for want of a terminal
error: the input device is not a TTY
root_cause: -t asks for a terminal, and an agent has none.
fix: Leave out -t.
wrong:
  - docker exec -it db psql -c "select 1"
right:
  - docker exec db psql -c "select 1"
tags:
  - hangs
