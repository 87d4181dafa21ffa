tool: Bash
pattern: '^apt(-get)?\s+(install|upgrade)\b'
unless: '\s(-\w*y\w*|--yes|--assume-yes|-qq|-s|--simulate|--dry-run)\b'
message: apt asks before it installs, and you cannot answer. Pass -y, with DEBIAN_FRONTEND=noninteractive in front.
action: warn
should_match:
  - apt install libpq-dev gcc
  - apt-get update && apt-get upgrade
should_not_match:
  - apt-get -qq install jq
  - apt list --installed
