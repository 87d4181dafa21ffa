tool: Bash
pattern: '^rm\s(.*\s)?(package-lock\.json|pnpm-lock\.yaml|(yarn|poetry|uv|cargo|gemfile)\.lock)(\s|$)'
message: Without its lock file, the next install upgrades every dependency at once. Keep it, and reinstall from it.
action: warn
should_match:
  - rm yarn.lock && yarn
  - rm -f uv.lock
should_not_match:
  - rm yarn.lock.orig
  - git diff uv.lock
