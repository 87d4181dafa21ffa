tool: Bash
pattern: '^npm\s+audit\s+fix\b.*\s--force\b'
unless: --dry-run
message: --force moves dependencies across major versions, and often breaks the build. Run it without, and upgrade the rest one by one.
action: warn
should_match:
  - npm audit fix --omit=dev --force
  - npm --prefix web audit fix --force
should_not_match:
  - npm audit
  - npm audit fix --force --dry-run
