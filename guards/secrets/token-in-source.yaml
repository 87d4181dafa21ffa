tool:
  - Edit
  - Write
pattern: '\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60}|sk-(ant|proj)-[\w-]{40}|sk_live_[A-Za-z0-9]{24}|xox[bp]-\d{10}|AKIA[A-Z2-7]{16}\b)'
unless: EXAMPLE
paths:
  - '!.env'
  - '!.env.local'
  - '!*test*'
  - '!fixtures'
case_sensitive: true
message: This looks like a real token, and a commit would publish it. Read it from an environment variable.
action: warn
should_match:
  - path: src/aws.ts
    content: const key = "AKIAXXXXXXXXXXXXXXXX";
  - path: config.yml
    content: 'token: ghs_000000000000000000000000000000000000'
should_not_match:
  - path: .env
    content: TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
  - path: docs/setup.md
    content: Tokens start with ghp_.
