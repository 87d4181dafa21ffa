"""Time the hook beside a bare Python start and two peers: whole processes, interleaved. Usage: hook.py [TRAFFIC]"""

import json
import os
import random
import subprocess
import sys
import time
import uuid
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

import peers
import samples
from peers import Tool

ROUNDS, SAMPLE = 60, 1000
SILENT = ["git status --short", "git push origin main", "docker build -t shop .", "cd api && npm run test -- --ci"]


def call(tool: Tool, root: Path, command: str) -> tuple[float, bool]:
    """The seconds that one call takes, and whether the tool spoke."""
    ids = {"session_id": str(uuid.uuid4()), "tool_use_id": str(uuid.uuid4())}  # nevertwice warns once a session
    payload = {"hook_event_name": "PreToolUse", "cwd": str(root), "tool_name": "Bash", **ids}
    data, env = json.dumps(payload | {"tool_input": {"command": command}}).encode(), os.environ | tool.env
    started = time.perf_counter()
    done = subprocess.run(tool.command, cwd=root, env=env, input=data, capture_output=True)
    seconds = time.perf_counter() - started
    for file, content in tool.reset.items() if done.stdout else ():
        file.write_bytes(content)
    return seconds, bool(done.stdout.strip())


def one_round(tools: list[Tool], root: Path, command: str) -> list[tuple[float, bool]]:
    """In a random order, as a process is slower after a large one and faster after one of its own kind."""
    order = random.sample(range(len(tools)), len(tools))
    results = {at: call(tools[at], root, command) for at in order}
    return [results[at] for at in sorted(results)]


def race(title: str, tools: list[Tool], root: Path, commands: list[str], fires: bool | None) -> None:
    """One row. The first tool is the bare start, and the first round only warms up."""
    results = [one_round(tools, root, command) for command in [commands[0], *commands]][1:]
    bare, *columns = zip(*results, strict=True)
    starts = [seconds for seconds, _ in bare]
    cells = [cell(column, starts, fires) for column in columns]
    print(f"| {title} | {median(starts) * 1000:.1f} ms | {' | '.join(cells)} |", flush=True)


def cell(calls: Sequence[tuple[float, bool]], starts: list[float], fires: bool | None) -> str:
    """Where the verdict is known, each call is set against the bare start beside it, as a machine's speed drifts."""
    times = [seconds for seconds, _ in calls]
    if fires is None:
        return f"{mean(times) / mean(starts):.2f}"
    if {spoke for _, spoke in calls} != {fires}:
        return "wrong verdict"
    return f"{median(seconds / start for seconds, start in zip(times, starts, strict=True)):.2f}"


def line_up(root: Path, rules: list[samples.Rule]) -> list[Tool]:
    samples.run(root, "lessonguard", "compile", "--out", f"{root}.json")
    guards = json.loads(Path(f"{root}.json").read_text())["guards"]
    patterns = [guard["pattern"] for guard in guards if "Bash" in guard["tools"]]
    others = [peers.nevertwice(root, patterns), peers.cc_safety_net(root, rules)]
    return [peers.bare_python(), peers.lessonguard(), peers.lessonguard_in_shell(root), *others]


def main() -> None:
    samples.keep_to_one_core()
    traffic = samples.traffic(sys.argv[1:])
    commands = random.Random(0).sample(traffic, min(SAMPLE, len(traffic)))
    print(
        "| Call | Bare Python | lessonguard | With the shell | nevertwice | cc-safety-net |\n|---|---|---|---|---|---|"
    )
    with samples.scratch() as folder:
        root = samples.repository(folder / "starter", 0, "--starter")
        race("Mean over traffic, starter set", line_up(root, []), root, commands, None)
        for count in (10, 1000, 10_000):
            root, rules = samples.repository(folder / str(count), count), samples.rules(count)
            tools = line_up(root, rules)
            race(f"Silent, {count:,} guards", tools, root, SILENT * (ROUNDS // len(SILENT)), False)
            firing = [" ".join([*rule, "app"]) for rule in random.Random(0).choices(rules, k=ROUNDS)]
            race(f"Firing, {count:,} guards", tools, root, firing, True)


if __name__ == "__main__":
    main()
