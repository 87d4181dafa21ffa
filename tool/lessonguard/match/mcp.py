"""The names of MCP tools. Guards spell them `mcp__SERVER__TOOL`, where `*` stands for any text."""

from lessonguard.event import MCP
from lessonguard.prefilter import Alternatives
from lessonguard.quickregex import compiled, own_regex, program_of

_SIGN = own_regex(r"[^\w*]")
_UNDERSCORES = own_regex("_+")
_STARS = own_regex(r"\*+")
_WHOLE_WORD = own_regex(r"(?<![*a-z0-9])[a-z0-9]+(?![*a-z0-9])")


def is_named(tool: str, names: list[str]) -> bool:
    # Some agents join server and tool by one sign that both may hold, so where one ends cannot be told.
    is_joined = "__" not in tool.removeprefix(MCP)
    for name in names:
        if name.startswith(MCP) and compiled(_regex(name, is_joined)).fullmatch(_spelling(tool, is_joined)):
            return True
    return False


def prepare(names: list[str]) -> None:
    for name in names:
        if name.startswith(MCP):
            program_of(_regex(name, is_joined=False))
            program_of(_regex(name, is_joined=True))


def name_words(names: list[str]) -> Alternatives:
    alternatives = []
    for name in names:
        alternatives.append([f" {word} " for word in _WHOLE_WORD.findall(name.lower())])
    return alternatives


def _regex(name: str, is_joined: bool) -> str:
    """A spelling holds only letters, digits, `_` and `*`, so nothing needs escaping."""
    return _STARS.sub(".*", _spelling(name, is_joined))


def _spelling(name: str, is_joined: bool) -> str:
    """Agents differ in which signs they let stand in a name."""
    name = _SIGN.sub("_", name.lower())
    if is_joined:
        return _UNDERSCORES.sub("_", name)
    return name
