"""Differences between two pieces of code, in any language: an idiom, an import, a name, a setting or a token.

Each finder lists what the wrong code has. Whatever the right code has too is dropped.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from lessonguard.propose.builtin.candidate import LIKELY, NAMED, POSSIBLE, WEAK, Candidate
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.builtin.vocabulary import COMMON_MEMBERS, CONTROL_WORDS, IDIOMS
from lessonguard.text.regexes import escape, whole

_QUOTE = """['"]"""
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"""
_TOKEN = re.compile(rf"{_STRING}|[\w$]+|[=!<>]=+|&&|\|\||\?\?|::|=>|->|:=|!!|\S")
_CONSTANT = r"(?:[Tt]rue|[Ff]alse|None|null|nil|undefined)\b"
_NAME = re.compile(r"(\.?)((?:[A-Za-z_$][\w$]*(?:\.|::|->))*)([A-Za-z_$][\w$]*!?)(\(|\s*=(?!=))?")
_SETTING = re.compile(
    rf"""([A-Za-z_][\w-]*)['"]?[ \t]*([:=])[ \t]*(\[?)({_CONSTANT}|-?\d[\w.]*|{_STRING}|[\w./*-]+(?=[ \t]*$))""",
    re.MULTILINE,
)
_NEIGHBOURS = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 1))  # how many tokens to take before and after a difference
_ARGUMENTS = r"(?:[^()]|\([^()]*\))*"


def candidates(wrong: str, rights: list[str], hints: Hints) -> Iterator[Candidate]:
    for finder in (_idioms, _names, _settings):
        for candidate in finder(wrong, hints):
            if not any(re.search(candidate.pattern, right, re.MULTILINE) for right in rights):
                yield candidate
    if rights:
        right = max(rights, key=lambda text: SequenceMatcher(None, wrong, text).quick_ratio())
        yield from _missing_arguments(wrong, right, hints)
        yield from _changed_tokens(wrong, right, hints)


def _idioms(text: str, hints: Hints) -> Iterator[Candidate]:
    for idiom in IDIOMS:
        for word, candidate in idiom.candidates(text):
            yield replace(candidate, score=idiom.score + hints.weight(word.strip("@:( ")))


def _names(text: str, hints: Hints) -> Iterator[Candidate]:
    """A call or a member, with as much of what stands before the dot as makes it telling."""
    plain = re.sub(_STRING, '""', text)
    for found in _NAME.finditer(plain):
        dot, owners, name, after = found.groups("")
        is_declared = re.search(r"\b(def|function|func|fn|class)\s+$", plain[: found.start()])
        if name in CONTROL_WORDS or is_declared or not (after == "(" or owners or dot):
            continue
        tail = {"(": r"\(", "=": r"\s*\+?=(?!=)", "": r"\b"}[after.strip()]
        score = LIKELY + 2 if after == "(" else POSSIBLE + 5
        score += hints.weight(name, owners + name, f".{name}")
        yield Candidate(score, _callee(dot, owners, name), tail)
        if owners:  # for where the right code has the same name after another owner
            yield Candidate(score - 1, whole(owners) + escape(name), tail)


def _callee(dot: str, owners: str, name: str) -> str:
    """A pattern for a name, with what stands before the dot if many things have that name."""
    if not owners:
        return (r"\." if dot else r"(?<![\w.])") + escape(name)
    owner, joint = re.findall(r"([\w$]+)(\.|::|->)", owners)[-1]
    if name.isupper() and owners.count(".") > 1:  # the `process.env` of `process.env.PORT`
        return whole(owners) + r"\w+"
    if name.lower() in COMMON_MEMBERS or joint == "::" or owner[0].isupper():
        return whole(owner + joint) + escape(name)
    return escape(joint + name)


def _settings(text: str, hints: Hints) -> Iterator[Candidate]:
    """A name with a literal value: `verify=False`, `"strict": false`."""
    for found in _SETTING.finditer(text):
        name, operator, bracket, literal = found.groups()
        bare = literal.strip("'\"`")
        is_constant = re.fullmatch(_CONSTANT, literal)
        is_variable = " =" in found[0] and literal[0].isalpha() and not is_constant
        if is_variable or len(bare) > 40:
            continue
        value = escape(bare) + r"(?![\w.-])" if bare == literal else _QUOTE + escape(bare) + _QUOTE
        score = LIKELY + 8 if is_constant else POSSIBLE + 8
        yield Candidate(
            score + hints.weight(name, bare), rf"\b{name}", rf"{_QUOTE}?\s*{operator}\s*{escape(bracket)}{value}"
        )


def _missing_arguments(wrong: str, right: str, hints: Hints) -> Iterator[Candidate]:
    """The same call or tag, and the right one has a named argument more."""
    for found in re.finditer(r"(?<![\w-])([A-Za-z_][\w-]*)\s*[=:](?![=:])", right):
        openers = re.findall(r"(\w+\.)?(\w+\(|<\w+)", right[: found.start()])
        if openers and not re.search(whole(found[1]), wrong):
            owner, opener = openers[-1]
            start, reach = whole(opener), "[^>]*"  # a tag, up to its end
            if opener.endswith("("):
                start, reach = _callee("", owner, opener[:-1]) + r"\(", _ARGUMENTS
            yield Candidate(POSSIBLE + 6 + hints.bonus(found[1]), start, f"(?!{reach}{whole(found[1])})")


def _changed_tokens(wrong: str, right: str, hints: Hints) -> Iterator[Candidate]:
    """Whatever else differs, with as few neighbours as set it apart."""
    before, after = _TOKEN.findall(wrong)[:400], _TOKEN.findall(right)[:400]
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind == "equal" or _is_slip(before[start:end], after[new_start:new_end], hints):
            continue
        for ahead, behind in _NEIGHBOURS:
            tokens = before[max(start - ahead, 0) : min(end, start + 4) + behind]
            if re.search(r"\w\w|[=!]=|!!", "".join(tokens)):
                score = POSSIBLE + NAMED if hints.blames(*before[start:end]) else WEAK + 10
                yield Candidate(score - ahead - behind, _spell(tokens), r"\s*$" if start == len(before) else "")


def _is_slip(old: list[str], new: list[str], hints: Hints) -> bool:
    """Another number or a mended spelling says nothing about other code."""
    if len(old) != 1 or len(new) != 1 or hints.recurs:
        return False
    if old[0].isdigit() and new[0].isdigit():
        return not hints.blames(old[0])
    return hints.is_slip(old[0], new[0])


def _spell(tokens: list[str]) -> str:
    """The tokens with any space between them, and not as the ends of longer ones."""
    parts = []
    for token in tokens:
        if len(token) > 1 and token[0] in "'\"":
            parts.append(_QUOTE + escape(token[1:-1]) + _QUOTE)
        else:
            parts.append(whole(token))
    if tokens[0].startswith("="):
        parts[0] = "(?<![=!<>])" + parts[0]
    if tokens[-1].endswith("="):
        parts[-1] += "(?!=)"
    return r"\s*".join(parts)
