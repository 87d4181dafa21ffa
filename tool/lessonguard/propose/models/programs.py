"""Models behind a program: the user's own command, or an agent's client with its tools and hooks off."""

import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from lessonguard import processes
from lessonguard.propose.models.base import Json, ModelError, Reply
from lessonguard.system import find_program

_SYSTEM = "Answer with one JSON object."
_CODEX_FEATURES = ("hooks", "shell_tool", "view_image", "multi_agent", "goals", "apps", "plugins")


class CommandModel:
    def __init__(self, line: str) -> None:
        self.line = line

    def ask(self, prompt: str, schema: Json, seconds: float) -> Reply:
        return Reply(_run("The model's command", self.line, prompt, seconds))


class Client:
    def __init__(self, program: str, model: str) -> None:
        self.program = program
        self.options = ["--model", model] if model else []

    def ask(self, prompt: str, schema: Json, seconds: float) -> Reply:
        path = find_program(self.program)
        if not path:
            raise ModelError(f"`{self.program}` was not found on PATH. Install it and log in, or choose another model.")
        with tempfile.TemporaryDirectory(prefix="lessonguard-") as scratch:
            folder = Path(scratch)
            (folder / "empty").mkdir()
            arguments, variables = _SETUPS[self.program](folder, schema)
            command = [os.path.abspath(path), *arguments, *self.options]
            output = _run(f"`{self.program}`", command, prompt, seconds, folder / "empty", variables)
        try:
            return _READERS[self.program](output)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(f"`{self.program}` printed something else than its JSON report: {output[-200:]}") from None


def _claude(folder: Path, schema: Json) -> tuple[list[str], dict[str, str]]:
    off = ["--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"]
    # No schema: the client would repeat the call on a mismatch, outside our budget.
    return ["-p", *off, "--system-prompt", _SYSTEM, "--output-format", "json"], {}


def _codex(folder: Path, schema: Json) -> tuple[list[str], dict[str, str]]:
    (folder / "schema.json").write_text(json.dumps(schema))
    off = []
    for feature in _CODEX_FEATURES:
        off += ["--disable", feature]
    off += ["--ephemeral", "--skip-git-repo-check", "-s", "read-only", "--config", 'web_search="disabled"']
    return ["exec", *off, "--output-schema", str(folder / "schema.json"), "-"], {}


def _gemini(folder: Path, schema: Json) -> tuple[list[str], dict[str, str]]:
    (folder / "no-tools.toml").write_text('[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n')
    # It has no flag for hooks, so its working directory holds this one file. --skip-trust would not load it.
    (folder / "empty/.gemini").mkdir()
    (folder / "empty/.gemini/settings.json").write_text('{"hooksConfig": {"enabled": false}}')
    arguments = ["-e", "none", "--policy", str(folder / "no-tools.toml"), "-o", "json", "-p", _SYSTEM]
    return arguments, {"GEMINI_CLI_TRUST_WORKSPACE": "true"}


def _read_claude(output: str) -> Reply:
    report = json.loads(output)
    if report.get("is_error"):
        raise ModelError(f"`claude` failed: {report.get('result')}")
    counts = [number for name, number in report.get("usage", {}).items() if name.endswith("_tokens")]
    text = json.dumps(report["structured_output"]) if "structured_output" in report else report["result"]
    return Reply(text, sum(counts) if counts else None)


def _read_gemini(output: str) -> Reply:
    report = json.loads(output)
    if "error" in report:
        raise ModelError(f"`gemini` failed: {report['error']}")
    counts = [model["tokens"]["total"] for model in report.get("stats", {}).get("models", {}).values()]
    return Reply(report["response"], sum(counts) if counts else None)


_SETUPS = {"claude": _claude, "codex": _codex, "gemini": _gemini}
_READERS: dict[str, Callable[[str], Reply]] = {"claude": _read_claude, "codex": Reply, "gemini": _read_gemini}


def _run(
    name: str,
    command: str | list[str],
    prompt: str,
    seconds: float,
    folder: Path | None = None,
    variables: dict[str, str] | None = None,
) -> str:
    environment = os.environ | (variables or {})
    try:
        done = processes.run(command, seconds=seconds, stdin=prompt, folder=folder, env=environment)
    except processes.TimedOutError as error:
        raise ModelError(f"{name} {error}. Try again, or raise --timeout.") from None
    if done.status:
        lines = (done.err.strip() or done.out.strip()).splitlines()
        raise ModelError(f"{name} failed with exit status {done.status}. {' '.join(lines[-2:])}")
    return done.out
