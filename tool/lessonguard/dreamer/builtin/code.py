"""Differences between two pieces of code, in any language: a call, an import, a setting, a keyword or a literal.

Each finder lists what the wrong code has. The caller drops whatever the right code has too.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from lessonguard.dreamer.builtin.ideas import LIKELY, NAMED, POSSIBLE, STRONG, WEAK, Idea, escape, whole
from lessonguard.dreamer.builtin.prose import Prose
from lessonguard.dreamer.builtin.vocabulary import RISKY_PART

PORTABLE = ("*",)  # in place of `paths`: the idea holds in any kind of file
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"""
_TOKEN = re.compile(rf"{_STRING}|[\w$]+|[=!<>]=+|&&|\|\||\?\?|::|=>|->|:=|!!|\S")
_CONSTANT = r"(?:[Tt]rue|[Ff]alse|None|null|nil|undefined)\b"
_SECRET_NAME = "(key|secret|token|password|passwd)"
_QUOTE = """['"]"""
_CONTROL = {"if", "for", "while", "switch", "catch", "return", "function", "func", "def", "fn", "async", "elif", "in"}
# Names that many things have, so that they mean little without what stands before the dot.
_COMMON_MEMBERS = set(
    "load loads dump dumps log get post put delete run call open read write parse now today sleep exit system random "
    "print println printf error errorf warn info debug env environ new join time format exec set add create all "
    "fatal fatalf background todo remove copy find query start stop wait send choice randint path".split()
)
_KEYWORDS = r"var|any|debugger|goto|global|unsafe|assert|as\s+any|eval|sudo|ADD|MAINTAINER|float|double|lateinit|latest"


def ideas(wrong: str, rights: list[str], prose: Prose) -> Iterator[Idea]:
    for finder in (_imports, _calls, _settings, _marks, _literals):
        for idea in finder(wrong, prose):
            if not any(re.search(idea.head + idea.tail, right, re.MULTILINE) for right in rights):
                yield idea
    if rights:
        right = max(rights, key=lambda text: SequenceMatcher(None, wrong, text).quick_ratio())
        yield from _missing_arguments(wrong, right, prose)
        yield from _changed_tokens(wrong, right, prose)


def _named(prose: Prose, *words: str) -> int:
    return NAMED if prose.blames(*words) else 5 * prose.names(*words)


def _without_strings(text: str) -> str:
    return re.sub(_STRING, '""', text)


def _imports(text: str, prose: Prose) -> Iterator[Idea]:
    if re.search(r"\bimport\s+\*\s*$", text, re.MULTILINE):
        yield Idea(STRONG, r"\bimport\s+\*\s*$")
    for module in re.findall(r"""\b(?:from|import|require)[ (]\s*['"]([^'"]+)['"]""", text):
        name = r"(\.\./){2}" if module.startswith("../../") else escape(module) + _QUOTE
        yield Idea(LIKELY + 6 + _named(prose, module), rf"\b(from|import|require)[ (]\s*{_QUOTE}{name}")
    for module in re.findall(r"(?m)^\s*(?:from|import|use|using) ([\w.:]+)(?: import .*| as \w+|;)?$", text):
        yield Idea(LIKELY + 6 + _named(prose, module), rf"^\s*(from|import|use|using) {whole(module)}")
    for module, names in re.findall(r"(?m)^\s*from ([\w.]+) import ([\w, ]+)", text):
        for name in re.findall(r"\w+", names):
            yield Idea(LIKELY + _named(prose, name), rf"\bfrom {escape(module)} import .*\b{name}\b")


def _calls(text: str, prose: Prose) -> Iterator[Idea]:
    for found in re.finditer(
        r"(\.?)((?:[A-Za-z_$][\w$]*(?:\.|::|->))*)([A-Za-z_$][\w$]*!?)(\(|\s*=(?!=))?", _without_strings(text)
    ):
        dot, owners, name, after = found[1], found[2], found[3], (found[4] or "").strip()
        owner = re.search(r"[\w$]+(\.|::|->)$", owners)
        declared = re.search(r"\b(def|function|func|fn|class)\s+$", found.string[: found.start()])
        if name in _CONTROL or declared or not (after == "(" or owner or dot):
            continue
        tail = {"(": r"\(", "=": r"\s*\+?=(?!=)", "": r"\b"}[after]
        score = (LIKELY + 2 if after == "(" else POSSIBLE + 5) + _named(prose, name, owners + name, f".{name}")
        if owner:
            qualified = Idea(score - 1, whole(owner[0]).removesuffix(r"\b") + escape(name), tail, paths=PORTABLE)
            if name.lower() in _COMMON_MEMBERS or owner[1] == "::" or owner[0][0].isupper():
                yield qualified
                if parent := re.search(r"[\w$]+\.[\w$]+\.$", owners):
                    yield Idea(score - 2, whole(parent[0][:-1]), paths=PORTABLE)
                continue
            yield Idea(score, escape(owner[1] + name), tail, paths=PORTABLE * (len(name) > 5))
            yield qualified
            if parent := re.match(r"[\w$]+\.[\w$]+(?=\.)", owners):  # the `process.env` of `process.env.PORT`
                yield Idea(score + 1, whole(parent[0]), paths=PORTABLE)
        else:
            yield Idea(score, (r"\." if dot else r"(?<![\w.])") + escape(name), tail)


def _settings(text: str, prose: Prose) -> Iterator[Idea]:
    """A name with a literal value: `verify=False`, `"strict": false`, `USER root`."""
    value = rf"""{_CONSTANT}|-?\d[\w.]*|\[\]|\{{\}}|{_STRING}|[\w./*-]+(?=[ \t]*$)"""
    for found in re.finditer(rf"""([A-Za-z_][\w-]*)(['"]?)[ \t]*([:=])[ \t]*(\[?)({value})""", text, re.MULTILINE):
        name, closing, sign, bracket, literal = found.groups()
        bare, joint = literal.strip("'\"`"), rf"{_QUOTE + '?' if closing else ''}\s*{sign}\s*"
        if re.search(f"(?i){_SECRET_NAME}$", name) and bare != literal and bare:
            yield Idea(STRONG, f"(?i:{_SECRET_NAME})", rf"""['"]?\s*[:=]\s*['"][^'"\s$]{{4}}""", paths=PORTABLE)
        elif literal in ("[]", "{}") and re.search(r"\bdef \w+\([^)]*$", text[: found.start()]):
            yield Idea(STRONG, r"\bdef \w+\([^)]*", r"=\s*(\[\]|\{\})")
        else:
            spelled = f"{_QUOTE}{escape(bare)}{_QUOTE}" if bare != literal else escape(bare) + r"(?![\w.-])"
            score = LIKELY + 4 if re.fullmatch(_CONSTANT, literal) else POSSIBLE + 8
            if len(bare) <= 40:
                yield Idea(score + _named(prose, name, bare), rf"\b{name}", joint + escape(bracket) + spelled)
    for name, word in re.findall(r"(?m)^([A-Z]{3,}) ([\w-]+)$", text):
        yield Idea(POSSIBLE + 8 + _named(prose, word), rf"^{name}\s+{word}\s*$")


def _marks(text: str, prose: Prose) -> Iterator[Idea]:
    """Keywords, directives, comparisons and strings that are built where a parameter belongs."""
    plain = _without_strings(text)
    for word in re.findall(rf"\b(?:{_KEYWORDS})\b", plain):
        start = r"(:|\bas|<)\s*" if word.endswith("any") else r"(?<![\w.-])"
        yield Idea(LIKELY + 3 + _named(prose, word), start, word.split()[-1] + r"(?![\w(-])")
    for mark in re.findall(
        r"@[A-Za-z][\w.-]+|![a-z]+\b(?=\s*[;}])|\b(?:type: ignore|noqa|eslint-disable|nolint)", plain
    ):
        yield Idea(LIKELY + 3 + _named(prose, mark, mark[1:]), whole(mark), "" if mark[3:] else " ")
    for sign, constant in re.findall(rf"(?<![=!])([=!]=)\s*({_CONSTANT})", plain):
        yield Idea(LIKELY + 4, r"(?<![=!])[=!]=\s*" + constant + r"\b", variants=((sign, "!="),))
    for name, _ in re.findall(r"""(\w+)\(\s*(f['"]|`[^`]*\$\{|(?:"[^"\n]*"|'[^'\n]*')\s*[+%])""", text):
        yield Idea(LIKELY + 7, rf"\b{name}\(\s*", r"""(f['"]|`[^`]*\$\{|("[^"]*"|'[^']*')\s*(\+|%|\.format))""")
    for flag in re.findall(r"(?<=\s)--[a-z][\w-]+", text):
        yield Idea(LIKELY + _named(prose, flag), f" {flag}", r"(?![\w-])")


def _literals(text: str, prose: Prose) -> Iterator[Idea]:
    for found in RISKY_PART.finditer(text):
        lead = text[found.start() - 1 : found.start()]
        if lead in (":", "@") or found[0][0].isdigit():
            yield Idea(LIKELY + 5 + _named(prose, found[0]), escape(lead * (lead in ":@") + found[0]), r"\b")
    for address in re.findall(r"\b(?:https?://[\w.-]+|localhost|127\.0\.0\.1)|/(?:Users|home)/", text):
        yield Idea(POSSIBLE + 9 + _named(prose, address, "localhost", "URL"), escape(address), paths=PORTABLE)
    if re.search(r"#[0-9a-fA-F]{6}\b", text):
        yield Idea(POSSIBLE + 9, r"#[0-9a-fA-F]{3,8}\b")


def _missing_arguments(wrong: str, right: str, prose: Prose) -> Iterator[Idea]:
    """The same call, tag or command, and the right one has a named argument or a flag more."""
    for found in re.finditer(r"(?<![\w-])(?:([A-Za-z_][\w-]*)\s*[=:](?![=:])|(--?[a-z][\w-]*))", right):
        name = found[1] or found[2]
        openers = re.findall(r"(?:\w+\.)?\w+\(|<\w+|[a-z][\w-]* [a-z]+(?= )", right[: found.start()])
        openers = [opener for opener in openers if opener in wrong and (" " in opener) == bool(found[2])]
        if openers and not re.search(whole(name), wrong):
            opener = openers[-1]
            reach = {"(": r"(?:[^()]|\([^()]*\))*", "<": "[^>]*"}.get("(" if "(" in opener else opener[0], ".*")
            start = (
                r"(?<![\w.])" * ("." not in opener and "<" not in opener) + escape(opener) + r"\b" * (reach[0] != "(")
            )
            yield Idea(POSSIBLE + 6 + NAMED * prose.names(name), start, f"(?!{reach}{whole(name)})")


def _changed_tokens(wrong: str, right: str, prose: Prose) -> Iterator[Idea]:
    """Whatever else differs, with as few neighbours as set it apart."""
    before, after = _TOKEN.findall(wrong)[:400], _TOKEN.findall(right)[:400]
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind == "insert":
            yield from _insertion(before, start, after[new_start:new_end])
        elif kind != "equal":
            for token in before[start:end]:
                if token not in after and prose.blames(token.strip("'\"")):
                    yield Idea(POSSIBLE + NAMED, _spell([token]))
            end = min(end, start + 4)
            for left, more in ((0, 0), (1, 0), (0, 1), (1, 1), (2, 1)):
                tokens = before[max(start - left, 0) : end + more]
                if re.search(r"\w\w|[=!]=|!!", "".join(tokens)):
                    yield Idea(WEAK + 10 - left - more, _spell(tokens))


def _insertion(tokens: list[str], at: int, added: list[str]) -> Iterator[Idea]:
    if added[-1].isalpha() and added[-1] in ("await", "defer", "new", "yield", "return"):
        call = re.match(r"[\w.]+\(", "".join(tokens[at:]))
        if call:
            yield Idea(LIKELY, rf"(?<!{added[-1]} )(?<![\w.])", escape(call[0]))
    if 0 < at < len(tokens):
        yield Idea(WEAK + 15, _spell(tokens[at - 1 : at + 1]))
        yield Idea(WEAK + 14, _spell(tokens[max(at - 2, 0) : at + 1]))
    elif at:
        yield Idea(WEAK + 15, _spell(tokens[max(at - 2, 0) :]), r"\s*$")


def _spell(tokens: list[str]) -> str:
    """The tokens with any space between them, and not as the ends of longer ones."""
    parts = [
        f"{_QUOTE}{escape(token[1:-1])}{_QUOTE}" if token[0] in "'\"" and token[1:] else escape(token)
        for token in tokens
    ]
    start = r"\b" if re.match(r"\w", tokens[0]) else "(?<![=!<>])" * (tokens[0][0] == "=")
    end = r"\b" if re.search(r"\w$", tokens[-1]) else "(?!=)" * (tokens[-1][-1] == "=")
    return start + r"\s*".join(parts) + end
