"""Values that follow their name: variables, JSON, YAML, forms, headers, connection strings and code."""

import re
from collections.abc import Iterator

from lessonguard.text.masking.names import Holds, holds, parts_of
from lessonguard.text.masking.prose import is_common_word
from lessonguard.text.masking.spans import REDACTED, Finding, Span
from lessonguard.text.masking.values import in_place, under_name

_NAME = r"(?:(?<![\w.\\-])|(?<=\\[nt])|(?<=\\)(?![nt]))(?P<name>[\w.-]++)"
# A `tight` sign has no space around it, as in the shell.
_PAIR = re.compile(
    rf"""{_NAME}(?P<quote>\\?["']\]?)?(?:(?P<tight>=|:-)(?![ \t])"""
    # The optional part is a type annotation.
    rf"|(?:: (?!{REDACTED})&?\w{{1,20}}(?= =))?[ \t]*+(?P<sign>:=|=>|\?=|[:=])[ \t]*+)(?![=:])"
)
# A quote with a gap behind it closes a string, as in `grep "password=" file`.
_OPENS = r"(?![,;:)\]}]{0,3}(?:\s|$))"
QUOTED = (
    rf'''\\"{_OPENS}(?:[^"\\\n]|\\[^"])*+(?:\\")?|"{_OPENS}(?:[^"\\\n]|\\.)*+"?'''
    rf"""|\$?'{_OPENS}(?:'\\''|'"'"'|[^'\n])*+'?"""
)
_SHELL_VALUE = re.compile(rf"""{QUOTED}|(?:[^\s"'`;&|<>()\\]|\\[^\n"'nr]|(?<=\w)"\w++"|(?<=\w)'\w++')++""")
# Outside the shell, `;` and `&` may be part of a value.
_OTHER_VALUE = re.compile(rf"""{QUOTED}|[^\s"'`\\]++""")
_CALL_OR_INDEX = re.compile(r"""[\w.:&*!?-]{0,80}+[(\[{<](?:[^\n)\]}>,"']{0,200}+[)\]}>,"']|\s|$)""")
_IDENTIFIER = re.compile(r"[&*]?[A-Za-z_]++|[A-Za-z_]\w*+(?:\??\.[A-Za-z_]++)++")
_END_OF_VALUE = re.compile(r"""$|[\r\n"'`\\]| #| ?\}| [\w-]{1,30}[:=]""")
_MAX_NESTING = 4

_OTHER_PAIRS = (
    # <password>VALUE</password>
    re.compile(r"<(?P<name>[\w.:-]++)>(?P<value>[^<\n]++)</"),
    # define('DB_PASSWORD', 'VALUE')
    re.compile(rf"""\w\(["'](?P<name>[\w.-]++)["'], ?(?P<value>{QUOTED})(?=\)|, ?["']\w++["']\))"""),
    # setPassword("VALUE")
    re.compile(rf"""\b(?:set|with)_?(?P<name>\w++)\((?P<value>{QUOTED})(?=\))"""),
    # {"name": "DB_PASSWORD", "value": "VALUE"}, and the same in YAML and XML
    re.compile(
        r"""(?i:name|key)["']? ?[:=] ?["']?(?P<name>[\w.-]{1,80}+)["']?[,\s]{1,40}+"""
        rf"""["']?(?i:(?:parameter)?value)["']? ?[:=] ?(?P<value>{QUOTED}|[^\s"',]++)"""
    ),
)
_CALLS = re.compile(
    r"""(?:(?i:auth|credentials?) ?=? ?|\.login)\((?:"[^"\n]{0,80}+"|'[^'\n]{0,80}+'|\w++), ?"""
    rf"(?P<value>{QUOTED})"
)


def find(text: str) -> Iterator[Finding]:
    yield from _assignments(text)
    for pattern in _OTHER_PAIRS:
        for match in pattern.finditer(text):
            if match["name"] != "pass":  # As in `in ("pass", "fail")`.
                yield from under_name(match["name"], Span.of(match))
    for match in _CALLS.finditer(text):
        yield from in_place("a password", Span.of(match))


def _assignments(text: str) -> Iterator[Finding]:
    # A harmless value can hold another pair. Limiting how many are open at once keeps the time linear.
    open_until: list[int] = []
    for pair in _PAIR.finditer(text):
        place = holds(pair["name"])
        open_until = [end for end in open_until if end > pair.end()]
        if place < Holds.MAYBE or len(open_until) >= _MAX_NESTING:
            continue
        value = _value_of(pair)
        if value is None:
            continue
        open_until.append(value.end)
        if _is_part_of_a_name(pair) or _is_code_or_prose(pair, value):
            place = Holds.MAYBE
        yield from under_name(pair["name"], value, place)


def _value_of(pair: re.Match[str]) -> Span | None:
    """None where code or a list of cookies follows the name."""
    pattern = _SHELL_VALUE if pair["tight"] else _OTHER_VALUE
    match = pattern.match(pair.string, pair.end())
    if match is None or _CALL_OR_INDEX.match(pair.string, pair.end()) or _starts_cookies(pair, match[0]):
        return None
    return Span.of(match, 0)


def _starts_cookies(pair: re.Match[str], value: str) -> bool:
    """`web` reads these one by one."""
    return pair["name"].lower().endswith("cookie") and "=" in value.rstrip("=")


def _is_part_of_a_name(pair: re.Match[str]) -> bool:
    """Such as `test:auth:unit`, `auth.py:12`, the user in `token:...@host`, or a test runner's `PASS: name`."""
    if pair["sign"] != ":":
        return False
    if pair["name"] in ("PASS", "Pass"):
        return True
    is_header = pair["name"].istitle() or pair["name"].lower().startswith(("x-", "api"))
    if pair["quote"] or not pair[0].endswith(":"):
        return False
    return not is_header and holds(pair["name"]) < Holds.PASSWORD


def _is_code_or_prose(pair: re.Match[str], value: Span) -> bool:
    """Tell `token = self.token` and "bad token: try again" from `password: swordfish`."""
    name = pair["name"]
    word = value.text.rstrip(",;:.)]}!?")
    if _is_long_key(word) or not _IDENTIFIER.fullmatch(word):
        return False
    if pair["tight"]:
        is_argument = value.text.endswith(",") or pair.string.startswith(")", value.end)
        return is_argument and not name.isupper()
    if word != value.text or is_common_word(word) or not _END_OF_VALUE.match(pair.string, value.end):
        return True
    return "." in word or _is_variable_for(name, word)


def _is_long_key(word: str) -> bool:
    """A generated key may happen to hold no digit."""
    return len(word) >= 20 and word.isalpha() and holds(word) < Holds.MAYBE


def _is_variable_for(name: str, word: str) -> bool:
    """As in `token: access_token`."""
    return holds(word) >= Holds.MAYBE and parts_of(word)[-1:] == parts_of(name)[-1:]
