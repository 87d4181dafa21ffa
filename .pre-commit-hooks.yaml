# Both always run: a hook with a file filter is skipped when a commit only deletes a file.
- id: lessonguard-verify
  name: lessonguard verify
  description: Run the gate on every guard.
  entry: lessonguard verify
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
- id: lessonguard-scan
  name: lessonguard scan
  description: Apply Edit and Write guards to the added lines.
  entry: lessonguard scan
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
