# Written by `lessonguard ci github`. It has no `paths` filter, so that it can be a required check.
name: lessonguard

on:
  pull_request:
  merge_group:
  push:
    branches: [@@trunk@@]

permissions:
  contents: read

jobs:
  verify:
    name: Verify guards
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
@@setup@@
      - name: Verify
        env:
          BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        run: |
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
            git fetch --quiet --unshallow origin '+refs/heads/*:refs/remotes/origin/*'
          fi
          base="${GITHUB_BASE_REF:+refs/remotes/origin/$GITHUB_BASE_REF}"
          case "${base:=$BEFORE}" in
            *[!0]*) lessonguard verify --base "$base" --format github ;;
            *) lessonguard verify --format github ;; # a branch's first push has nothing before it
          esac
