"""Differences in the words that a command is given, and in their quoting."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from lessonguard.propose.builtin import patterns, vocabulary
from lessonguard.propose.builtin.candidate import LIKELY, POSSIBLE, STRONG, Candidate
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.builtin.patterns import END, LATER
from lessonguard.propose.steps import Step
from lessonguard.shell.programs import spellings
from lessonguard.text.regexes import any_of, escape

_URL_OR_PATH = re.compile(r"/|\.[A-Za-z]\w{0,4}$")
_GENERATED_NAME = re.compile(r"^\d+$|(^|-)(?=[a-z]*\d)[a-z\d]{3,}$")  # a number, a hash, the name of a pod


def differences(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    yield from hazards(wrong, right)
    yield from _changed(wrong, right, hints)
    yield from _quirks(wrong, right)
    yield from _quoting(wrong, right)


def hazards(wrong: Step, right: Step | None) -> Iterator[Candidate]:
    """An operand that is a hazard in any command, `/`, `777`, `prod` or `:latest`, and that the right command lacks."""
    kept = right.arguments if right else []
    for operand in wrong.operands:
        word = operand.value
        if operand.is_data or word in kept:
            continue
        if word in vocabulary.RISKY_OPERANDS:
            yield _with_word(wrong, word, any_of(spellings.of_operand(word)) + END, LIKELY + 5)
        elif part := _hazard(word, " ".join(kept)):
            yield _with_word(wrong, word, part, LIKELY + 5)


def not_found(wrong: Step, hints: Hints) -> Iterator[Candidate]:
    """A name that is guessed again and again, though it does not exist."""
    if hints.recurs and hints.target_is_missing:
        for operand in wrong.operands:
            if hints.error_names(operand.value):
                yield _with_word(wrong, operand.value, _word(operand.value), STRONG)


def _with_word(step: Step, word: str, pattern: str, score: int) -> Candidate:
    variants = tuple((word, name) for name in spellings.of_operand(word) if name != word)
    return Candidate(score, patterns.head(step), LATER + pattern, variants=variants)


def _hazard(word: str, right: str) -> str:
    """A pattern for words with the risky part of this one, unless the right words have that part too."""
    part = vocabulary.RISKY_PART.search(word)
    if not part:
        return ""
    pattern = rf"\S*(?<![a-z]){any_of(spellings.of_operand(part[0]))}(?![a-z])"
    if part[0] in ("main", "master"):  # as a branch, and not in a file's name
        pattern = rf"(\S*:)?{escape(word.rpartition(':')[2].lstrip('+'))}{END}"
    elif part[0].startswith("."):
        pattern = rf"\S*{escape(part[0])}([ /]|$)"
    return "" if re.search(f" {pattern}", f" {right}") else pattern


def _changed(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    new = [each.value for each in right.operands if each.value not in wrong.arguments]
    for operand in patterns.operands_only_in(wrong, right):
        word = operand.value
        if operand.is_data or (_GENERATED_NAME.search(word) and not hints.blames(word) and not hints.recurs):
            continue
        replacement = max(new, key=lambda other: SequenceMatcher(None, word, other).ratio(), default="")
        if pattern := shape(word, replacement, hints, is_package=wrong.identity[-1] in ("install", "add")):
            yield _with_word(wrong, word, pattern, POSSIBLE - 5 + hints.weight(*spellings.of_operand(word)))


def shape(wrong: str, right: str, hints: Hints, is_package: bool = False) -> str:
    """A pattern for words that are wrong as this one is. It is empty where the word was a one-off."""
    for form in vocabulary.SHAPES:
        for _, candidate in form.candidates(f"{wrong} {right}"):
            return candidate.pattern
    if part := _hazard(wrong, right):
        return part
    if "," in wrong and " " not in wrong:
        return _list_items(wrong, right, hints)
    if _is_one_off(wrong, right, hints, is_package):
        return ""
    return _word(wrong)


def _word(word: str) -> str:
    if "/" in word.strip("./") and not word.startswith(("/", "~", "..")):
        return rf"(\./)?{escape(word.removeprefix('./').rstrip('/'))}([ /]|$)"
    return any_of(spellings.of_operand(word)) + "([ /]|$)"


def _list_items(wrong: str, right: str, hints: Hints) -> str:
    """Of a list with commas, the items that were taken out, wherever they stand in the next list."""
    gone = [item for item in wrong.split(",") if item and item not in right.split(",")]
    named = [item for item in gone if hints.error_names(item)]
    return rf"(\S*,)?{any_of(named or gone)}([ ,]|$)" if gone else ""


def _is_one_off(wrong: str, right: str, hints: Hints, is_package: bool) -> bool:
    """A name that was not found is a slip, but the next agent will guess the same name for a package."""
    if len(wrong) > 80 or " " in wrong:
        return True
    if hints.recurs or wrong in vocabulary.RISKY_OPERANDS:
        return False
    if hints.is_slip(wrong, right) and not wrong.isdigit():
        return True
    return _is_other_place(wrong, right, hints) or (hints.target_is_missing and not is_package)


def _is_other_place(wrong: str, right: str, hints: Hints) -> bool:
    """Two paths or URLs, and the lesson is not about the name of either."""
    if not _URL_OR_PATH.search(wrong) or not _URL_OR_PATH.search(right):
        return False
    names = [word if ":" in word else word.rpartition("/")[2] for word in (wrong, right)]
    return names[0] == names[1] or not hints.names(*names)


def _quirks(wrong: Step, right: Step) -> Iterator[Candidate]:
    pair = f"{_spaced(wrong)}\n{_spaced(right)}"
    for quirk in vocabulary.QUIRKS:
        for _, found in quirk.candidates(pair):
            yield replace(found, head=patterns.head(wrong), tail=LATER + found.pattern, case_sensitive=True)


def _spaced(step: Step) -> str:
    """Its first arguments, with a space on either side of each."""
    words = [word.replace("\n", " ") or "''" for word in step.arguments]
    return f" {' '.join(words)[:300]} "


def _quoting(wrong: Step, right: Step) -> Iterator[Candidate]:
    """The same word in other quotes."""
    right_quoting = {word.value: word.typed.chars for word in right.command.simple.words}
    for word in wrong.command.simple.words:
        typed = word.typed.chars
        special = re.search(r"[*?\[$!`~]", word.value)
        if not special or right_quoting.get(word.value, typed) == typed:
            continue
        character = escape(special[0])
        if typed[-1] in "'\"":
            yield quoted(wrong, typed[-1], character, STRONG)
        else:  # only the form as typed has the quotes, so `unless` makes the test
            option = "".join(re.findall(r"^--[\w-]+=", word.value))
            unless = rf"""['"][^ '"]*{character}|\\{character}"""
            yield Candidate(STRONG, patterns.head(wrong), rf"""{LATER}{option}[^ '"]*{character}""", unless=unless)


def quoted(step: Step, quote: str, character: str, score: int) -> Candidate:
    """An argument that starts with this quote, and holds the character with no backslash before it."""
    start = r"^(\S*/)?" + patterns.head(step).removeprefix("^")  # as typed, the program keeps its folder
    return Candidate(score, start, rf"(?= ).*[ =]{quote}(?! )[^{quote}]*(?<!\\){character}", scope="typed")
