"""Time each event of the hook, with guards of every kind, as multiples of a bare Python start."""

import json
import subprocess
import time
import uuid
from copy import deepcopy
from pathlib import Path
from statistics import median

import peers
import samples

ROUNDS, GUARDS, FILES = 40, 1000, 10_000
BEFORE, AFTER = "PreToolUse", "PostToolUse"
Fields = dict[str, object]


def kinds(rule: samples.Rule) -> dict[str, tuple[Fields, Fields]]:
    """For each kind of guard, its conditions and a scene in which it fires."""
    command, name = " ".join(rule), "-".join(rule).replace("--", "")
    shell: Fields = {"tool": "Bash", "pattern": samples.pattern(rule)}
    edit: Fields = {"path": f"src/{name}/a.py", "content": "x"}
    return {
        "branch": (shell | {"when": {"branch": ["main"]}}, {"command": command, "given": {"branch": "main"}}),
        "dirty": (shell | {"when": {"dirty": ["modified"]}}, {"command": command, "given": {"modified": ["a"]}}),
        "needs": (shell | {"needs": {"command": f"^{name}$"}}, {"command": command}),
        "output": ({"tool": "Bash", "output": f"{name} broke"}, {"command": "make", "output": f"{name} broke"}),
        "paths": ({"tool": ["Edit", "Write"], "paths": [f"src/{name}/**"]}, edit),
        "removes": ({"tool": "Edit", "removes": name}, {"path": "a.py", "old": name, "content": "x"}),
    }


def fill(root: Path, count: int) -> dict[str, Fields]:
    """Write guards of each kind in turn, and return a firing scene for each kind."""
    scenes = {}
    for at, rule in enumerate(samples.rules(count)):
        kind, (fields, scene) = list(kinds(rule).items())[at % len(kinds(rule))]
        scenes[kind] = scene
        examples = {"should_match": [scene, deepcopy(scene) | {"failed": True}], "should_not_match": ["ls", "pwd"]}
        samples.write(root, f"guards/{samples.rule_id(rule)}.yaml", fields | {"message": "Do not.", **examples})
        samples.write(root, f"lessons/{samples.rule_id(rule)}.yaml", {"title": "No", "error": "Bad", "fix": "Do not."})
    samples.commit(root)
    samples.run(root, "lessonguard", "compile")
    return scenes


def payload(root: Path, event: str, scene: Fields) -> Fields:
    call: Fields = {"tool_name": "Bash", "tool_input": {"command": scene.get("command")}}
    if "path" in scene:
        texts = {"old_string": scene.get("old", "y"), "new_string": scene.get("content")}
        call = {"tool_name": scene.get("tool", "Edit"), "tool_input": {"file_path": f"{root}/{scene['path']}", **texts}}
    if event == AFTER:
        call["tool_response"] = {"stdout": scene.get("output", "")}
    ids = {"session_id": str(uuid.uuid4()), "tool_use_id": str(uuid.uuid4())}
    return {"hook_event_name": event, "cwd": str(root), **ids, **call}


def seconds(command: list[str], root: Path, data: Fields) -> tuple[float, bool]:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=root, input=json.dumps(data).encode(), capture_output=True)
    return time.perf_counter() - started, bool(done.stdout.strip())


def row(title: str, root: Path, event: str, scene: Fields, fires: bool) -> tuple[float, float]:
    """Returns its time, and that in bare starts."""
    bare, hook = [], []
    for _ in range(ROUNDS):
        bare.append(seconds(peers.bare_python().command, root, {})[0])
        taken, spoke = seconds(peers.lessonguard().command, root, payload(root, event, scene))
        assert spoke == fires, title
        hook.append(taken)
    cost = median(hook), median(taken / start for taken, start in zip(hook, bare, strict=True))
    show(title, *cost)
    return cost


def show(title: str, taken: float, starts: float) -> None:
    print(f"| {title} | {taken * 1000:.1f} ms | {starts:.2f} |", flush=True)


def main() -> None:
    samples.keep_to_one_core()
    print("| Event | Time | Bare Python starts |\n|---|---|---|")
    with samples.scratch() as folder:
        root = samples.repository(folder / "project", 0)
        for number in range(FILES):
            samples.write(root, f"app/{number // 100}/{number}.json", number)
        scenes = fill(root, GUARDS)
        (root / "app/0/0.json").write_text("changed")
        tested = {"command": "cd api && npm run test -- --ci", "output": "ok 12 - adds to the cart\n" * 100}
        before = row("Silent, before a command", root, BEFORE, tested, False)
        after = row("Silent, after a command", root, AFTER, tested, False)
        show("Silent, a whole command", before[0] + after[0], before[1] + after[1])
        row("Silent, before an edit", root, BEFORE, {"path": "app/cart.py", "content": "total = 0\n" * 30}, False)
        row("Silent, after an edit", root, AFTER, {"path": "app/cart.py", "content": "total = 0\n" * 30}, False)
        row("Silent, before a read", root, BEFORE, {"tool": "Read", "path": "app/cart.py"}, False)
        row("Silent, end of a turn", root, "Stop", {}, False)
        row("The agent starts", root, "SessionStart", {}, True)
        for kind, scene in scenes.items():
            row(f"Firing, `{kind}`", root, AFTER if kind == "output" else BEFORE, scene, True)


if __name__ == "__main__":
    main()
