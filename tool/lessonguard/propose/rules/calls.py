"""What a rule is about: the fields that pick out those calls, with examples on both sides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lessonguard.event import BASH, EDIT, READ, STOP, WEB_FETCH, WRITE, Event
from lessonguard.propose.builtin.naming import command_pattern, has_short_flag, other_spellings
from lessonguard.propose.builtin.patterns import HELP
from lessonguard.propose.examples import near_forms
from lessonguard.rules.scenes import Scene, read_scene
from lessonguard.rules.team_rule import Rule
from lessonguard.text.regexes import any_of

_OTHER_FILES = ("README.md", "src/main.py", "docs/notes.txt")
_SOME_TEXT = "One more line."


@dataclass(frozen=True)
class Calls:
    fields: dict[str, Any]
    meant: list[Event]  # examples of the calls that the fields pick out
    others: list[Event]  # similar calls that they leave alone


def calls_of(rule: Rule) -> Calls:
    if rule.command:
        return commands(rule.command)
    if rule.protect or rule.no_read:
        return _files(rule)
    if rule.site:
        return _sites(rule.site)
    if rule.tool:
        return tools(rule.tool)
    return Calls({"tool": BASH}, _read(["make", "./run.sh"]), [])  # any command may print an error


def commands(lines: Sequence[str]) -> Calls:
    patterns = dict.fromkeys(command_pattern(line) for line in lines)
    fields: dict[str, Any] = {"tool": BASH, "pattern": "|".join(patterns), "unless": HELP}
    if any(map(has_short_flag, lines)):
        fields["case_sensitive"] = True
    meant = [*lines, *other_spellings(lines[0]), f"git status && {lines[0]}"]
    return Calls(fields, _read(meant), near_forms.neighbours(Event(BASH, lines[0])))


def tools(names: Sequence[str]) -> Calls:
    meant: list[Scene] = []
    for name in names:
        if name == STOP:
            meant.append({"tool": STOP})
        else:
            tool = name.replace("*", "sample")
            meant += [{"tool": tool, "input": {}}, {"tool": tool, "input": {"id": "1"}}]
    others: list[Scene] = []
    if list(names) != [STOP]:
        others = [{"tool": tool, "input": {"query": "setup"}} for tool in ("mcp__docs__search", "mcp__notes__list")]
    return Calls({"tool": names[0] if len(names) == 1 else list(names)}, _read(meant), _read(others))


def _files(rule: Rule) -> Calls:
    globs = rule.protect or rule.no_read
    wanted, barred = split_globs(globs)
    paths = list(map(sample_path, wanted)) or list(_OTHER_FILES)
    spared = [*map(sample_path, barred), *_OTHER_FILES]
    watched: list[str] = []
    meant: list[Event] = []
    others: list[Event] = []
    if rule.protect:
        watched += [EDIT, WRITE]
        meant += map(edit_of, paths)
        meant += _read([{"tool": WRITE, "path": paths[0], "content": _SOME_TEXT}, f"echo done >> '{paths[0]}'"])
        others += [Event(BASH, f"cat '{paths[0]}'"), *map(edit_of, spared)]
    if rule.no_read:
        watched.append(READ)
        meant += [*map(_read_of, paths), Event(BASH, f"cat '{paths[0]}'")]
        others += [Event(BASH, f"ls -l '{paths[0]}'"), *map(_read_of, spared)]
    return Calls({"tool": watched, "paths": list(globs)}, meant, others)


def _read_of(path: str) -> Event:
    return read_scene({"tool": READ, "path": path})


def split_globs(globs: Sequence[str]) -> tuple[list[str], list[str]]:
    """The globs that include names, and the globs that exclude them, without their `!`."""
    wanted = [glob for glob in globs if not glob.startswith("!")]
    barred = [glob[1:] for glob in globs if glob.startswith("!")]
    return wanted, barred


def _sites(sites: Sequence[str]) -> Calls:
    """A site takes in its subdomains. One with a path takes in all below that."""
    names = [re.sub(r"^(\w+://)?(\*\.|www\.)?", "", site).rstrip("/*") for site in sites]
    pattern = rf"^(\w+://|(curl|wget) (.*[ /])?)([\w.:-]*[.@])?{any_of(names)}(?![\w.-])"
    meant: list[Scene] = [{"tool": WEB_FETCH, "input": {"url": f"https://{name}/"}} for name in names]
    meant.append(f"curl -s https://{names[0]}/page")
    others: list[Scene] = [{"tool": WEB_FETCH, "input": {"url": f"https://search.example/?q={names[0]}"}}]
    others.append(f"grep -rn {names[0]} docs")
    return Calls({"tool": [WEB_FETCH, BASH], "pattern": pattern}, _read(meant), _read(others))


def sample_path(glob: str) -> str:
    """A file that a glob takes in."""
    path = glob.removeprefix("!").removeprefix("./").lstrip("/").replace("**/", "")
    path = re.sub(r"(\*\*|(?<=/))$", "sample.txt", path, count=1)
    return sample_name(path)


def sample_name(glob: str) -> str:
    name = re.sub(r"\{([^,{}]*)[^{}]*\}", r"\1", glob)
    name = re.sub(r"(?<!\\)\[[!^][^]]*\]", "_", name)
    name = re.sub(r"(?<!\\)\[(.)[^]]*\]", r"\1", name)
    return re.sub(r"\*+", "sample", name).replace("?", "x").replace("\\", "")


def edit_of(path: str) -> Event:
    return Event(EDIT, _SOME_TEXT, path)


def _read(scenes: Sequence[Scene]) -> list[Event]:
    return [read_scene(scene) for scene in scenes]
