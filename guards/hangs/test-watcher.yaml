tool: Bash
pattern: '^(jest|vitest|mocha|tsc|(npm|pnpm|yarn|bun)\s+(run\s+)?test)\s(.*\s)?--watch(All)?(\s|$)'
unless: 'timeout\s|nohup\s'
message: Watch mode never returns. Run it once, without --watch.
action: warn
should_match:
  - npm test -- --watchAll
  - npx tsc --noEmit --watch
should_not_match:
  - npm test -- --watchAll=false
  - npx vitest run
