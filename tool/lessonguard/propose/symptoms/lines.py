"""The lines of an output in which a program complains. It knows how errors are worded, and no program's messages."""

import re
from collections.abc import Sequence

from lessonguard.event import Event, without_colours

MAX_LINES = 12
_BRIEF_LINES = 12
_TERSE_LINES = 4
_READ_AT_EACH_END = 2500  # characters
_LONGEST_LINE = 600
# Plain searches for these come first, as the output of every call passes through here.
_CUES = (
    "error", "err!", "fatal", "fail", "not ", "no ", "n't", "cannot", "unknown", "unrecogni", "unexpected", "unsupport",
    "invalid", "illegal", "denied", "unable", "refus", "reject", "missing", "must ", "timed out", "bad ", "\u00d7",
)  # fmt: skip
_WORDING = re.compile(
    r"(?:\b|(?-i:(?<=[a-z])(?=Error)))(?:error|fatal|fail(?:ed|\b)|cannot|can't|could ?n[o']t|unknown|unrecogni[sz]ed"
    r"|unexpected|unsupported|invalid|illegal|denied|unable|refus|rejected|missing|must be|timed out|bad)"
    r"|\bnot (?:found|an? |set|supported|allowed|permitted|recogni|defined|exist|installed)"
    r"|\bno (?:such|match|module|rule|\w+(?: \w+)? found)|\bERR!|^\u00d7",
    re.IGNORECASE,
)
# A run that found nothing to do exits 0, and looks like a success.
NOTHING_DONE = re.compile(r"(?i)\b((running|ran|collected|matched|checked) 0|no) (tests?|items|files|specs)\b")
# How a finding starts: `a.py:3:`, `a.py:3:7:`, `a.ts(3,7):` or `3:7 `.
LOCATION = re.compile(r"^(?:\S+\.\w+(?::\d+(?::\d+)?|\(\d+,\d+\)):|\d+:\d+ )")
# A file in front of a line number, or the name of a test.
_PLACE = re.compile(r"[\w./-]+\.[a-z]+(?=[:(]\d)|\b(?:test_|Test[A-Z])\w+")
# A line and a column, as in `3:7:` and `(3,7):`. A search result has only the line.
# Each regex starts with a plain character, which makes the search of a long output many times faster.
_COLUMNS = (re.compile(r":(?<=\d:)\d+[: ]"), re.compile(r",(?<=\d,)\d+\):"))
# Source code, a diff, a search result, JSON, a stack frame or a log, which only quotes an error or goes on about one.
_QUOTED = re.compile(
    r"""^\s*\d+\s*[\t|\u2502\u2192:-](?!\d)|^[+\t-](?!-*\w+:? [a-z]+ [a-z]+)|^\s*(?://|#|\*|>|\$ |"|at |@@)"""
    r"""|\w\(["'`]|[{;]$|^ {4}(?!\s*\d+:\d)|\d\d:\d\d:\d\d|^[0-9a-f]{7,40} """
)
# A warning or the like, or a count such as `0 errors`.
_NO_ERROR = re.compile(r"(?i)^\W*(?:\w+\W+)?(?:warn|hint|note|usage|info|debug|traceback)|\b(?:0|no) (?:error|fail)")
# What the agent's client adds to the output.
_EXIT_CODE = re.compile(r"Exit code \d+\n?")
_ERROR_TAG = re.compile(r"</?tool_use_error>")
_LABEL = re.compile(r"^\[[\w:./-]+\] ")  # which a task runner puts before each line


def output_of(call: Event) -> str:
    """The first and the last lines, which is where programs complain."""
    output = call.output or ""
    if len(output) > 2 * _READ_AT_EACH_END:
        head = output[:_READ_AT_EACH_END].rpartition("\n")[0]
        tail = output[-_READ_AT_EACH_END:].partition("\n")[2]
        output = f"{head}\n{tail}"
    output = without_colours(output)
    if exit_code := _EXIT_CODE.match(output):
        output = output[exit_code.end() :]
    return _ERROR_TAG.sub("", output).strip("\n")


def error_lines(call: Event, output: str) -> list[str]:
    if not call.is_command:  # any other tool says whether it failed, and then why
        return _first_line(output) if call.failed else []
    lines = _complaints(output) or _nothing_done(output)
    if call.failed and not lines and is_brief(output):
        return _first_line(output)
    return list(dict.fromkeys(lines))[:MAX_LINES]


def place_of(line: str, output: str) -> str:
    """The file or the test that an error is about, from its own line or the next."""
    following = output[output.find(line) + len(line) :].lstrip("\n").partition("\n")[0].strip()
    found = _PLACE.search(line) or _PLACE.search(following if following.startswith("-->") else "")
    return found[0] if found else ""


def is_brief(output: str) -> bool:
    """A program that prints so little, or only its usage, has refused to start. It has not done its work."""
    before_usage = output.partition("sage:")[0]  # `Usage:` or `usage:`
    return before_usage.count("\n") < _BRIEF_LINES


def _complaints(output: str) -> list[str]:
    cues = _cues_in(output)
    has_column = _has_column(output)
    if not cues and not has_column:
        return []
    lines = []
    for line in output.split("\n"):
        if not has_column and not _cues_in(line, cues):
            continue
        line = _LABEL.sub("", line.rstrip())
        if is_error(line):
            lines.append(line.strip())
    return lines


def _nothing_done(output: str) -> list[str]:
    """The line that says that a run found nothing to do, unless other parts of the run did something."""
    if " 0 " not in output and not is_brief(output):
        return []
    for line in output.split("\n"):
        found = NOTHING_DONE.search(line)
        if not found or _QUOTED.search(line):
            continue
        # From `ran 0 tests`, a regex for `ran 12 tests`.
        something = re.escape(found[0].removesuffix("s")).replace("0", r"[1-9]\d*")
        if "0" in found[0] and not re.search(something, output):
            return [line.strip()]
        if "0" not in found[0] and output.count("\n") < _TERSE_LINES:
            return [line.strip()]
    return []


def _cues_in(text: str, cues: Sequence[str] = _CUES) -> list[str]:
    lower = text.lower()
    return [cue for cue in cues if cue in lower]


def _has_column(text: str) -> bool:
    return any(regex.search(text) for regex in _COLUMNS)


def is_error(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    if LOCATION.match(line.lstrip()):
        return not line.startswith(("\t", "    ")) and _has_column(line)
    if not _cues_in(line) or not _WORDING.search(line.lstrip()):
        return False
    return not _QUOTED.search(line) and not _NO_ERROR.search(line)


def _first_line(output: str) -> list[str]:
    line = output.strip().partition("\n")[0].strip()
    if not line or len(line) > _LONGEST_LINE:
        return []
    return [line]
