tool: Bash
pattern: '^(docker|podman)\s+(exec|run)\s+(-\S+\s+)*-(it|ti)\s'
unless: '\s(-d|--detach)\s'
message: -t needs a terminal, and you have none. Leave out -it, or use -i alone to pass input.
action: warn
should_match:
  - docker run --rm -it alpine ls
  - podman run -ti fedora date
should_not_match:
  - docker exec -i db psql < dump.sql
  - docker run -d -it alpine
