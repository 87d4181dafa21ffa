title: Following a log never returned
error: The call hung until its timeout.
root_cause: --follow waits for new lines forever.
fix: Ask for the last lines, or put a timeout in front.
wrong:
  - docker compose logs -f api
right:
  - docker compose logs --tail 100 api
tags:
  - hangs
