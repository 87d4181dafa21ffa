name: lessonguard
description: Run the gate on this repository's guards, and report their change in behaviour.
inputs:
  base:
    description: The commit to compare with. By default, the one that the event builds on.
    default: ""
runs:
  using: composite
  steps:
    - name: Install lessonguard
      shell: bash
      run: |
        python3 -I -m venv "$RUNNER_TEMP/lessonguard"
        "$RUNNER_TEMP/lessonguard/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Verify
      shell: bash
      env:
        GIVEN: ${{ inputs.base }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
      run: |
        PATH="$RUNNER_TEMP/lessonguard/bin:$PATH"
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --unshallow origin '+refs/heads/*:refs/remotes/origin/*'
        fi
        base="${GIVEN:-${GITHUB_BASE_REF:+refs/remotes/origin/$GITHUB_BASE_REF}}"
        case "${base:=$BEFORE}" in
          *[!0]*) lessonguard verify --base "$base" --format github ;;
          *) lessonguard verify --format github ;; # a branch's first push has nothing before it
        esac
