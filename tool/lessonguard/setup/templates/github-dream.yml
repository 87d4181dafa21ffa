# Written by `lessonguard ci github --dreamer`. In the repository's settings, allow Actions to create pull requests.
# The checks of a pull request that GITHUB_TOKEN opened wait for approval. An app's token avoids that.
name: lessonguard dreamer

on:
  schedule:
    - cron: "17 5 * * 1-5"
  workflow_dispatch:

permissions: {}

concurrency:
  group: lessonguard-dreamer

jobs:
  dream:
    name: Propose guards
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # to push proposals and the ledger
      pull-requests: write # to open their pull requests
    steps:
@@setup@@
      - name: Dream
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          lessonguard dream --model builtin --pr
