"""Generated repositories, with guards that share their words as a real team's do."""

import gzip
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from lessonguard.rules.everyday import built_in

PROGRAMS = {
    "git": "push pull fetch commit merge rebase checkout reset stash tag branch clone",
    "docker": "run build push exec rm",
    "npm": "install run publish test",
    "kubectl": "apply delete get rollout",
    "cargo": "build test publish",
    "go": "build test get",
    "terraform": "apply plan",
}
VERBS = "skip drop purge bypass unsafe ignore wipe legacy trust disable overwrite assume discard unlock omit expose"
NOUNS = "checks locks cache signing review backup quota audit schema owners tls history secrets limits drafts mirror"
NOUNS += " state peers sandbox lint"
Rule = tuple[str, str, str]  # program, subcommand, flag


def rules(count: int) -> list[Rule]:
    commands = [(program, name) for program, names in PROGRAMS.items() for name in names.split()]
    flags = [f"--{verb}-{noun}" for verb, noun in itertools.product(VERBS.split(), NOUNS.split())]
    everything = [(*command, flag) for command in commands for flag in flags]
    return random.Random(0).sample(everything, count)


def pattern(rule: Rule) -> str:
    return rf"\b{rule[0]}\s+{rule[1]}\b.*\s{rule[2]}\b"


def rule_id(rule: Rule) -> str:
    return f"{rule[0]}/{rule[1]}{rule[2][1:]}"


def files(rule: Rule) -> Iterator[tuple[str, dict[str, object]]]:
    program, name, flag = rule
    wrong, right = f"{program} {name} {flag} app", f"{program} {name} app"
    lesson = {"title": f"{flag} broke a release", "error": "The release failed.", "fix": f"Leave out {flag}."}
    yield f"lessons/{rule_id(rule)}.yaml", {**lesson, "wrong": [wrong], "right": [right]}
    examples = {"should_match": [wrong, f"cd api && {right} {flag}"], "should_not_match": [right, f"echo {wrong}"]}
    yield (
        f"guards/{rule_id(rule)}.yaml",
        {"tool": "Bash", "pattern": pattern(rule), "message": lesson["fix"], **examples},
    )


def traffic(paths: list[str]) -> list[str]:
    if not paths:
        return [example.text for example in built_in() if example.is_command]
    with (gzip.open if paths[0].endswith(".gz") else open)(paths[0], "rt", encoding="utf-8") as file:
        return [json.loads(row)["command"] for row in file]


def write(root: Path, path: str, data: object) -> None:
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(data) if path.endswith(".json") else yaml.dump(data, Dumper=yaml.CSafeDumper, sort_keys=False)
    (root / path).write_text(text)


def run(root: Path, *command: str) -> str:
    return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout


def commit(root: Path) -> None:
    run(root, "git", "add", "--all")
    run(root, "git", "commit", "--quiet", "--allow-empty", "-m", "Change")


def repository(root: Path, guards: int, *options: str) -> Path:
    root.mkdir(parents=True)
    run(root, "git", "init", "--quiet", "--initial-branch=main")
    run(root, "git", "config", "gc.auto", "0")
    run(root, "lessonguard", "init", *options)
    run(root, "lessonguard", "install", "claude")
    for rule in rules(guards):
        for path, data in files(rule):
            write(root, path, data)
    commit(root)
    run(root, "lessonguard", "compile")
    return root


def keep_to_one_core() -> None:
    """Shared cores differ in speed, and processes that take turns would each get their own."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder, which is also HOME. This Python's programs come first on PATH."""
    with tempfile.TemporaryDirectory(prefix="lessonguard-bench-") as folder:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        os.environ.clear()
        os.environ.update(HOME=folder, PATH=path, LANG="C.UTF-8")
        Path(folder, ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.com\n")
        yield Path(folder)
