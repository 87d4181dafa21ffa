tool: Bash
pattern: '\b(pytest|(npm|pnpm|yarn|cargo|go|make)\s+(run\s+)?(test|build|check))\b[^|;\n]*\|\s*(tail|head|tee)\b[^|;&\n]*(&&\s*(git\s+(commit|push|add)|echo\s[^;&\n]*(?<![a-z])(ok|passed|success)(?![a-z]))|(&&|[;\n])\s*echo\s[^;&\n]*\$\?)'
unless: pipefail|PIPESTATUS
scope: raw
message: After a pipe, && and $? see the status of tail, head or tee, so a failed run looks like a pass. Run set -o pipefail first.
action: warn
should_match:
  - npm test 2>&1 | tail -20; echo "exit $?"
  - cargo build | tee build.log && echo "BUILD OK"
should_not_match:
  - pytest | tail -5
  - npm test && git push
  - go test ./... | tail -5 && echo "--- lint ---"
