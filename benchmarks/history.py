"""Time the commands that read transcripts and the fire log. Usage: history.py [TRAFFIC]"""

import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import TextIO

import samples

from lessonguard.clone import clone_at
from lessonguard.repo.drafts import Drafts
from lessonguard.repo.repository import Repository
from lessonguard.state import fires

TRANSCRIPT_BYTES, FIRES = 10**9, 10**6
CONVERSATIONS = 500
OUTPUT = "ok  \tshop/internal/cart\t0.412s\n" * 170  # a call then takes about 6.5 KB, as in real transcripts


def write_call(out: TextIO, project: str, id: str, command: str, output: str) -> None:
    """In Claude Code's format, where the output of a failed command starts with its exit code."""
    session = Path(out.name).stem
    id = f"{session}-{id}"
    use = {"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": id, "is_error": output.startswith("Exit code"), "content": output}
    for kind, part in (("assistant", use), ("user", result)):
        row = {"type": kind, "cwd": project, "sessionId": session, "message": {"content": [part]}}
        print(json.dumps(row), file=out)


def write_transcript(file: Path, commands: list[str], size: int = TRANSCRIPT_BYTES, project: str = "/shop") -> None:
    """One call in twenty fails, and no two commands are the same."""
    with file.open("w") as out:
        for number, command in enumerate(itertools.cycle(commands)):
            output = f"Exit code 1\n{OUTPUT}" if number % 20 == 0 else OUTPUT
            write_call(out, project, str(number), f"{command}\n# {number}", output)
            if out.tell() >= size:
                return


def write_conversation(file: Path, commands: list[str], root: Path, program: str) -> None:
    """It ends with a mistake and its fix."""
    write_transcript(file, commands, TRANSCRIPT_BYTES // CONVERSATIONS, str(root))
    error = f"Exit code 2\n{program}: error: unrecognized option '--fast'"
    with file.open("a") as out:
        write_call(out, str(root), "wrong", f"{program} build --fast", error)
        write_call(out, str(root), "right", f"{program} build --quick", "Built.")


def time_learning(root: Path, commands: list[str]) -> None:
    folder = Path.home() / ".claude/projects" / re.sub(r"\W|_", "-", str(root))
    folder.mkdir(parents=True)
    for number in range(CONVERSATIONS):
        own = random.Random(number).sample(commands, len(commands))
        write_conversation(folder / f"talk{number}.jsonl", own, root, "shipit")
    learn = ["-m", "lessonguard.workflows.background", str(root)]
    timed(root, f"Learning, 1 GB in {CONVERSATIONS} new conversations", *learn, program=sys.executable)
    timed(root, "Learning, nothing new", *learn, program=sys.executable)
    write_conversation(folder / "new.jsonl", commands, root, "packit")
    timed(root, f"Learning a new mistake, 2 MB beside {CONVERSATIONS} old ones", *learn, program=sys.executable)
    drafted = " ".join(draft.id for draft in Drafts(Repository(str(root))).all())
    assert "shipit" in drafted and "packit" in drafted
    shutil.rmtree(folder)


def timed(root: Path, name: str, *arguments: str | Path, program: str = "lessonguard") -> None:
    started = time.perf_counter()
    with subprocess.Popen([program, *arguments], cwd=root, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    print(f"| {name} | {time.perf_counter() - started:.2f} | {usage.ru_maxrss // 1024} |", flush=True)


def main() -> None:
    commands = samples.traffic(sys.argv[1:])
    print("\n| Command | Seconds | Peak MB |\n|---|---|---|")
    with samples.scratch() as folder:
        root, many = samples.repository(folder / "starter", 0, "--starter"), samples.repository(folder / "many", 1000)
        time_learning(root, commands)
        write_transcript(folder / "talk.jsonl", commands)
        timed(root, "`replay`, 1 GB, starter set", "replay", folder / "talk.jsonl")
        timed(root, "`mine`, 1 GB", "mine", folder / "talk.jsonl")
        (folder / "rows.jsonl").write_text("".join(json.dumps({"command": text}) + "\n" for text in commands))
        timed(many, f"`replay`, {len(commands):,} commands, 1,000 guards", "replay", folder / "rows.jsonl")
        batch = [(samples.rule_id(rule), "warn", "claude", "talk", "call", "0" * 16) for rule in samples.rules(1000)]
        for _ in range(FIRES // len(batch)):
            fires.record(clone_at(str(many)), batch)
        timed(many, f"`stats`, {FIRES:,} fires", "stats")


if __name__ == "__main__":
    main()
