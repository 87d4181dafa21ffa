# The tools come from the development environment: run `make lint` once, and activate .venv.
repos:
  - repo: local
    hooks:
      - id: ruff
        name: ruff
        entry: ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: ^tool/
        pass_filenames: false
      - id: import-linter
        name: import-linter
        entry: lint-imports
        language: system
        files: ^tool/
        pass_filenames: false
      - id: lessonguard-verify
        name: lessonguard verify
        entry: lessonguard verify
        language: system
        always_run: true
        pass_filenames: false
