"""Guards for MCP tools. People write one in full, `mcp__db__drop_table`, or as a function, `drop_table(force=true)`."""

import re

from lessonguard.importers.prose.found import Guarded
from lessonguard.propose.rules.guards import with_examples
from lessonguard.rules.scenes import read_scene
from lessonguard.rules.team_rule import Rule
from lessonguard.text.regexes import escape

SHORT_NAME = re.compile(r"(?P<name>[a-z]+(?:_[a-z\d]+)+)(?:\((?P<arguments>[^()]*)\))?")
_ARGUMENT = re.compile(r"""(\w+) ?[=:] ?["']?([\w./*-]*\w)""")
_LABEL = "MCP tool"


def of_short_names(things: tuple[str, ...]) -> list[Guarded]:
    """The rule does not say which server has the tool, so any may."""
    made = []
    banned_outright = []
    for thing in things:
        name, _, rest = thing.partition("(")
        tool = f"mcp__*__{name}"
        if arguments := dict(_ARGUMENT.findall(rest)):
            made.append(_with_arguments(tool, arguments, f"{_LABEL} {thing}"))
        else:
            banned_outright.append(tool)
    if banned_outright:
        made.append(Guarded.of(Rule(tool=tuple(banned_outright)), label=_LABEL))
    return made


def _with_arguments(tool: str, arguments: dict[str, str], label: str) -> Guarded:
    """A pattern sees each argument on a line of its own, as `name: value`."""
    lines = [escape(f"{name}: {value}") for name, value in arguments.items()]
    pattern = f"^{lines[0]}$"
    if len(lines) > 1:
        pattern = r"\A" + "".join(rf"(?=[\s\S]*^{line}$)" for line in lines)
    sample = tool.replace("*", "sample")
    wrong = [{"tool": sample, "input": arguments}, {"tool": sample, "input": arguments | {"note": "1"}}]
    right = [{"tool": sample, "input": {}}, {"tool": sample, "input": dict.fromkeys(arguments, "other")}]
    fields = with_examples({"tool": tool, "pattern": pattern}, [*map(read_scene, wrong)], [*map(read_scene, right)])
    return Guarded(fields, {"tool": tool, "wrong": wrong[:1]}, label)
