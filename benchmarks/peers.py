"""Set each tool up with the same rules. `make bench` installs the peers inside this Python's environment."""

import json
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

import samples

PEERS = Path(sys.prefix)
BOOK_SIZE = 250  # cc-safety-net limits the rules in one file


@dataclass
class Tool:
    command: list[str]
    env: dict[str, str] = field(default_factory=dict)
    reset: dict[Path, bytes] = field(default_factory=dict)  # files that it would otherwise grow from call to call


def bare_python() -> Tool:
    return Tool([sys.executable, "-I", "-S", "-c", "pass"])


def lessonguard() -> Tool:
    return Tool([os.fspath(PEERS / "bin/lessonguard-hook")])


def lessonguard_in_shell(root: Path) -> Tool:
    """The entry that `install` wrote, with the shell that an agent starts any hook in."""
    settings = json.loads((root / ".claude/settings.json").read_text())
    return Tool(["sh", "-c", settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]])


def nevertwice(root: Path, patterns: list[str]) -> Tool:
    counters = dict.fromkeys(["corroborations", "fired", "helped", "false_positives"], 0)
    lists = {key: [] for key in ("born_from", "seen_sessions", "delivered_sessions", "overrides")}
    common = {"message": "A known mistake.", "status": "advisory", "born_date": "2027-01-01", "last_fired": ""}
    common |= {"scope": dict.fromkeys(["project", "path_glob", "tool"]), **counters, **lists}
    store = root.with_suffix(".store")
    samples.write(store, "guards.json", [{"id": f"g{n}", "pattern": text, **common} for n, text in enumerate(patterns)])
    [script] = (PEERS / "nevertwice").glob("lib/*/site-packages/nevertwice/memory_hook.py")
    guards = store / "guards.json"
    command = [os.fspath(PEERS / "nevertwice/bin/python"), os.fspath(script)]
    return Tool(command, {"NEVERTWICE_HOME": os.fspath(store)}, {guards: guards.read_bytes()})


def cc_safety_net(root: Path, rules: list[samples.Rule]) -> Tool:
    books = {f"book{start}": rules[start : start + BOOK_SIZE] for start in range(0, len(rules), BOOK_SIZE)}
    for book, members in books.items():
        entries = [
            {
                "name": f"rule{number}",
                "command": program,
                "reason": "A known mistake.",
                "match": {"command_path": [name], "any_args": [flag]},
            }
            for number, (program, name, flag) in enumerate(members)
        ]
        head = {"rulebook_version": 2, "name": book, "version": "1.0.0", "allowed_commands": list(samples.PROGRAMS)}
        samples.write(root, f".cc-safety-net/rules/{book}/rulebook.json", head | {"rules": entries})
    samples.write(root, ".cc-safety-net/rules/rule.json", {"version": 1, "rules": list(books)})
    script = PEERS / "node_modules/cc-safety-net/dist/bin/cc-safety-net.js"
    return Tool(["node", os.fspath(script), "hook", "--coding-cli"])
