      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Install lessonguard
        env:
          LESSONGUARD_SOURCE: @@source@@
        run: |
          python3 -I -m venv "$RUNNER_TEMP/lessonguard"
          "$RUNNER_TEMP/lessonguard/bin/pip" install --quiet "$LESSONGUARD_SOURCE"
          echo "$RUNNER_TEMP/lessonguard/bin" >> "$GITHUB_PATH"
