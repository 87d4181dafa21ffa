tool:
  - Edit
  - Write
pattern: '\A\S*(package-lock\.json|pnpm-lock\.yaml|(yarn|cargo|poetry|uv|gemfile|composer|bun)\.lock|go\.sum)$'
scan: false
message: The package manager writes this file, and an edit by hand breaks its hashes. Change the manifest and run the install command.
action: warn
should_match:
  - path: api/uv.lock
    content: version = "2.1.0"
  - path: Cargo.lock
    content: name = "serde"
should_not_match:
  - path: .gitignore
    content: yarn.lock
  - path: docs/deps.md
    content: Commit Cargo.lock
