#!/bin/sh
# The whole loop, with the real commands, in a scratch repository.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export HOME="$scratch" GIT_CONFIG_NOSYSTEM=1
unset XDG_CONFIG_HOME GIT_DIR GIT_INDEX_FILE CLAUDE_PROJECT_DIR
git init --quiet --initial-branch=main "$scratch/shop"
cd "$scratch/shop"

step() {
    printf '\n$ %s\n' "$1"
    eval "$1"
}

agent_runs() {
    printf '\n# The agent runs: %s\n' "$1"
    printf '{"hook_event_name": "PreToolUse", "cwd": "%s", "tool_name": "Bash", "tool_input": {"command": "%s"}}' \
        "$PWD" "$1" | lessonguard-hook | python -c 'import json, sys
said = sys.stdin.read()
print(json.loads(said)["hookSpecificOutput"]["additionalContext"] if said else "(The hook says nothing.)")'
}

step 'lessonguard init --commit'
step 'lessonguard install claude'
step "lessonguard learn 'A force push overwrote commits' --id git/force-push \\
    --error 'Two commits disappeared from the shared branch.' --fix 'Push with --force-with-lease.' \\
    --wrong 'git push --force origin main' --right 'git push --force-with-lease origin main'"
step 'lessonguard dream'
step 'lessonguard show git/force-push'
agent_runs 'cd api && git push origin dev -f'
step 'lessonguard accept git/force-push'
agent_runs 'cd api && git push origin dev -f'
