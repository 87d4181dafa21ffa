"""Regexes for the hook, which runs them without importing `re`. That import takes two thirds of a Python start.

`re` compiles a pattern into a program, which its C part `_sre` then runs. Here the program is a prepared result, so
`re` is imported only for a pattern that the index lacks. What comes out is an ordinary `re.Pattern`.
"""

import _sre  # type: ignore[import-not-found]

from lessonguard import prepared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Pattern

    Program = tuple[int, str, int, dict[str, int]]  # flags, code, the number of groups, and their names

IGNORECASE, MULTILINE, DOTALL = 2, 8, 16  # as in `re`
OWN_PATTERNS: list[str] = []
_compiled: "dict[tuple[str, int], Pattern[str]]" = {}


def compiled(pattern: str, flags: int = 0) -> "Pattern[str]":
    if (pattern, flags) not in _compiled:
        _compiled[pattern, flags] = _load(pattern, program_of(pattern, flags))
    return _compiled[pattern, flags]


def own_regex(pattern: str) -> "Pattern[str]":
    """For a module's constant that everyday calls use. Every index carries its program."""
    OWN_PATTERNS.append(pattern)
    return compiled(pattern)


def program_of(pattern: str, flags: int = 0) -> "Program":
    # The magic number changes with the format of programs, so another Python never runs one of ours.
    program: Program = prepared.result(f"regex {_sre.MAGIC} {flags} {pattern}", lambda: _compile(pattern, flags))
    return program


def _compile(pattern: str, flags: int) -> "Program":
    from re import _compiler, _parser  # type: ignore[attr-defined]

    parsed = _parser.parse(pattern, flags)
    code = " ".join([f"{number:d}" for number in _compiler._code(parsed, flags)])  # JSON reads a string much faster
    return parsed.state.flags, code, parsed.state.groups - 1, parsed.state.groupdict


def _load(pattern: str, program: "Program") -> "Pattern[str]":
    flags, code, groups, number_of = program
    name_of = {number: name for name, number in number_of.items()}
    names = tuple(map(name_of.get, range(groups + 1)))
    regex: Pattern[str] = _sre.compile(pattern, flags, list(map(int, code.split())), groups, number_of, names)
    return regex
