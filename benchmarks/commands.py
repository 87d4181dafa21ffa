"""Time each command as a whole process, in seconds, with one column for each size of repository.

Usage: commands.py [GUARDS PROPOSALS FILES]...
"""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import samples

EDIT_GUARD = {
    "tool": ["Edit", "Write"],
    "pattern": r"\butcnow\(",
    "message": "Use now(UTC).",
    "should_match": [{"path": name, "content": "utcnow()"} for name in "ab"],
    "should_not_match": [{"path": name, "content": "now(UTC)"} for name in "ab"],
}


class Size(NamedTuple):
    guards: int
    proposals: int
    files: int

    def __str__(self) -> str:
        return f"{self.guards:,} guards, {self.proposals} proposals, {self.files:,} files"


SIZES = [Size(50, 5, 100), Size(1000, 5, 1000), Size(10_000, 500, 100_000)]


class Stopwatch:
    """Runs programs in one repository, and keeps how long each took."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.seconds: dict[str, float] = {}  # by the name of the table's row

    def command(self, name: str, arguments: str) -> None:
        self._run(name, ["lessonguard", *shlex.split(arguments)])

    def hook(self, name: str, tool: str, **arguments: str) -> None:
        payload = {"cwd": str(self.root), "tool_name": tool, "tool_input": arguments}
        self._run(name, ["lessonguard-hook"], json.dumps(payload).encode())

    def _run(self, name: str, command: list[str], input: bytes = b"") -> None:
        started = time.perf_counter()
        done = subprocess.run(command, cwd=self.root, input=input, capture_output=True)
        self.seconds[name] = time.perf_counter() - started
        print(f"{name}: {self.seconds[name]:.2f}", file=sys.stderr)  # the table comes only at the end
        assert done.returncode in (0, 1) and b"Error" not in done.stderr, done.stderr


def prepare(root: Path, size: Size) -> None:
    samples.repository(root, size.guards - 10)  # leaves room under the limit for those that are accepted below
    samples.write(root, ".lessonguard.yaml", {"max_open": size.proposals + 20})
    samples.write(root, "guards/utc.yaml", EDIT_GUARD)
    samples.write(root, "lessons/utc.yaml", {"title": "Naive times"})
    for number in range(size.files):
        samples.write(root, f"src/{number // 200}/{number}.json", number % 100)
    for number in range(size.proposals):
        texts = {"title": f"tool{number} wiped data", "error": "Data was gone.", "fix": "Leave out --wipe."}
        inputs = {"wrong": [f"tool{number} sync --wipe"], "right": [f"tool{number} sync"]}
        samples.write(root, f"lessons/open-{number}.yaml", texts | inputs)
    samples.commit(root)


def source_code(lines: int) -> str:
    """Only its last line fires the edit guard."""
    harmless = [f"total_{number} = compute(item_{number % 977}, 'text') + {number}\n" for number in range(lines - 1)]
    return "".join(harmless) + "utcnow()\n"


def time_hook(watch: Stopwatch) -> None:
    samples.run(watch.root, "lessonguard", "compile")
    samples.commit(watch.root)
    watch.hook("hook, trunk moved, no guard changed", "Bash", command="git status")
    samples.write(watch.root, "guards/utc.yaml", EDIT_GUARD | {"message": "Use datetime.now(UTC)."})
    samples.commit(watch.root)
    watch.hook("hook, trunk moved, one guard changed", "Bash", command="git status")
    samples.run(watch.root, "lessonguard", "compile")  # the hook may have stopped waiting for it
    watch.hook("hook, 10 MB write", "Write", file_path="big.py", content=source_code(220_000))


def time_one_lesson(watch: Stopwatch) -> None:
    texts = "Wipe --id new --error Gone --fix 'Leave out --wipe'"
    watch.command("`learn`", f"learn {texts} --wrong 'zap x --wipe' --right 'zap x'")
    watch.command("`--help`", "--help")
    watch.command("`dream`", "dream")
    watch.command("`proposals`", "proposals")
    watch.command("`show`", "show new")
    watch.command("`accept`", "accept new")
    watch.command("`reject`", "reject open-0 --reason no")
    watch.command("`reopen`", "reopen open-0")


def time_upkeep(watch: Stopwatch) -> None:
    watch.command("`verify`", "verify")
    watch.command("`verify --base`, after that", "verify --base HEAD~1")
    watch.command("`list`", "list")
    watch.command("`check`", "check 'git push -f'")
    watch.command("`doctor`", "doctor")
    watch.command("`stats`", "stats")
    watch.command("`install`", "install claude")
    watch.command("`review --json`", "review --json")
    watch.command("`edit`", "edit utc --message 'Use an aware time.'")
    watch.command("`accept`, of that edit", "accept utc")
    watch.command("`verify`, again after one change", "verify")


def time_large_inputs(watch: Stopwatch) -> None:
    rules = [f"- Never run `ship{number} --all`. Use `ship{number} --changed` instead." for number in range(10)]
    (watch.root / "AGENTS.md").write_text("\n".join(rules))
    watch.command("`import instructions`, 10 rules", "import instructions AGENTS.md")
    (watch.root / "added.py").write_text(source_code(10_000))
    samples.run(watch.root, "git", "add", "added.py")
    watch.command("`scan`, 10,000 lines", "scan")
    (watch.root / ".git/lessonguard/index.json").unlink()
    watch.command("`compile`, from nothing", "compile")


def measure(root: Path, size: Size) -> dict[str, float]:
    prepare(root, size)
    watch = Stopwatch(root)
    watch.command("`dream`, all of the proposals", f"dream --max-guards {size.proposals}")
    time_hook(watch)
    time_one_lesson(watch)
    time_upkeep(watch)
    time_large_inputs(watch)
    return watch.seconds


def main() -> None:
    numbers = [int(argument) for argument in sys.argv[1:]]
    sizes = [Size(*numbers[at : at + 3]) for at in range(0, len(numbers), 3)] or SIZES
    with samples.scratch() as folder:
        columns = [measure(folder / str(number), size) for number, size in enumerate(sizes)]
    print(f"| Seconds | {' | '.join(map(str, sizes))} |")
    print("|---" * (len(sizes) + 1) + "|")
    for name in columns[0]:
        cells = [f"{column[name]:.2f}" for column in columns]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
