tool: Bash
pattern: '^git\s+add\s(.*[\s/])?(\.env(\.(local|production|prod))?|id_(rsa|ed25519)|master\.key)(\s|$)'
message: This stages a file of secrets, and history keeps them after it is deleted. Put it in .gitignore, and commit an example file.
action: warn
should_match:
  - git add -f api/.env.production
  - git add config/master.key README.md
should_not_match:
  - git add deploy/id_rsa.pub
  - git add src/env.ts
