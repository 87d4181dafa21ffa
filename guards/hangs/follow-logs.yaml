tool: Bash
pattern: '^(tail\s+(-\w+\s+(\d+\s+)?)*-[fF]\s+[\w./~-]+\.(log|out)\b|((docker(\s+compose)?|kubectl)\s+logs|journalctl)\s(.*\s)?(-f|--follow)(\s|$))'
unless: 'timeout\s|--pid'
message: This follows the log and never returns. Ask for the last lines with --tail or -n, or put timeout 10 in front.
action: warn
should_match:
  - tail -n 20 -f logs/server.log
  - kubectl logs deployment/api --follow
should_not_match:
  - timeout 10 tail -f logs/server.log
  - docker compose -f dev.yml logs api
