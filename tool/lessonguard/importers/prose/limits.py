"""The words that narrow a ban. What is not understood here leaves the rule without a guard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose.blocks import hide_code, spans
from lessonguard.importers.prose.phrases import BRANCH
from lessonguard.importers.prose.span_kinds import TESTS, glob_of, is_command, is_path, language_globs

_LONGEST_NOUN = 2  # words
CONDITION = re.compile(
    r"(?i)(^|[:;,] )(if|when|whenever|while|during|once|after|before|until|on (windows|mac|linux))\b"
    r"|\b(if|when|where) (you|we) (do not|don't|never) $"
)
EXCEPTION = re.compile(
    r"(?i)\b(unless|except|exceptions?|other than|apart from|(is|are|it's) (fine|ok|okay|allowed))\b"
)
# A pause is what such a rule asks for: the agent reads it, and goes on if it has permission.
_UNLESS_PERMITTED = re.compile(
    r"(?i),? \(?(unless|without|until) (?:(?!or\b)[\w']+ ){0,4}?"
    r"(user('s)?|I|maintainer|owner|ask(s|ed|ing)?|told|says|request(s|ed)?|instruct\w+|directed|permission|"
    r"approv\w+|confirm\w+|consent|authori[sz]\w+|(absolutely|strictly) (necessary|required))\b"
    r"( (?!or\b)[\w']+){0,6}\)?(?=$|[.,;:!]| [\u2014\u2013(-])"
)
_CLAUSE_END = re.compile(
    r"[.;:!,](?: |$)| ?[)\u2014\u2013(\u2192]| -+ | (?:because|since|as it|as they|which|so|or|and) "
)
_BRANCHES = rf"(?:the )?(?P<names>{BRANCH}(?:(?:,? or |, | and |/){BRANCH})*)(?: branch(?:es)?)?"
_NO_LIMIT = re.compile(
    r"(?i)\b(directly|straight|by hand|manually|yourself|on (your|its) own|locally|automatically|here|anywhere|ever|"
    r"again|at all|whatsoever|instead|etc|in place|"
    r"(under|for) any \w+|(from|on) (your |the )?(machine|host|shell|terminal)( machine)?|"
    r"(in|for|on) (this|the|our) (repo|repository|monorepo|checkout|project|codebase)|"
    r"in (new |the |your |any )?code$)\b"
)
# A noun that says what the span is ("`x` entries") narrows nothing. These words do.
_NARROWS = re.compile(
    r"(?i)`|\b(in|inside|within|under|from|on|to|for|with|without|there|as|at|by|of|into|outside|against|across|over|"
    r"if|when|while|unless|until|before|after|during|where|that|than|more|too|twice|alone|together|first|just|only|"
    r"every\w*|is|are|an?|the|\w+ly|\w+ed)\b"
)
_KIND_OF_THING = re.compile(r"(?i)\b(commands?|cli|binary|tools?|flags?|arguments?|calls?|statements?)\b")
_NOT_TESTS = tuple(f"!{glob}" for glob in TESTS)
_PLACES = {
    r"in (the )?(tests|test (files|code)|specs)": TESTS,
    r"outside (of )?(tests|test (files|code))": _NOT_TESTS,
    r"in (the )?(production|library|app|application|service|source|runtime|non-test)( \w+)?": _NOT_TESTS,
    r"in (committed|final) code": ("**",),
}
_PURPOSE = re.compile(r"(?!.* (in|on|when|if|while|without) )(to|for) [^`]*")
ACTIVITY = re.compile(r"(?i)\b(?:when|whenever|if) (?:you (?:are )?|(?=\w+ing\b))(?P<verb>\w+)(?P<object>[^,:;]*)")
_NEED = re.compile(r"(?i)\b(?:when|whenever|if) [\w -]{1,40}? (?:needs?|wants?) [^,:;]*")
_ELSEWHERE = re.compile(
    r"(?i)(^|: )(in|inside|for|on|within) (?!`|this |general|particular|short|example|instance|all |any )[^,:]+[,:] "
)
_ANY_WORK = re.compile(
    r"(?i)\b(?:when|while) (?:you )?(?:writ|work|edit|mak|add|generat)\w*(?: new| any)?"
    r"(?: code| changes| (?:in|on|with) this \w+)?(?=$|[,:.])"
)


@dataclass
class Limits:
    """A ban holds everywhere if its limits equal `Limits()`."""

    globs: list[str] = field(default_factory=list)
    branches: tuple[str, ...] = ()
    lacking: str = ""  # a flag that makes the command right
    command: str = ""  # that a banned flag belongs to
    purpose: str = ""  # "to install packages"
    noun: str = field(default="", compare=False)  # what follows the span, as in "`git stash` entries"


def without_permission(text: str) -> str:
    return _UNLESS_PERMITTED.sub("", text)


def check_no_condition(openings: Sequence[str], named: Sequence[str]) -> None:
    """`openings` are the words above and before a ban, and `named` the code spans that it bans or advises."""
    for opening in openings:
        text = _without_idle_conditions(opening, named)
        hidden = hide_code(text)
        if found := CONDITION.search(hidden) or _ELSEWHERE.search(hidden):
            raise condition_error(text[found.start() :])


def check_no_exception(texts: Sequence[str]) -> None:
    for text in map(without_permission, texts):
        found = EXCEPTION.search(hide_code(text))
        if found and not re.search(r"(?i)\bno exceptions?", text):
            raise condition_error(text[found.start() :])


def stem_of(verb: str) -> str:
    return re.sub(r"((?<=t)ting|ing|e)$", "", verb.lower())


def _without_idle_conditions(text: str, named: Sequence[str]) -> str:
    """The words "when committing" do not narrow a ban on a way to commit, nor "when you need it" any ban."""
    words = " ".join(named).replace("git add", "git add stage commit")

    def kept(found: re.Match[str]) -> str:
        stem = stem_of(found["verb"])
        its_object = re.sub(r"\b(an?|the)\b", "", found["object"])
        if re.search(rf"\b{stem}", words) and not _NARROWS.search(its_object):
            return ""
        return found[0]

    return ACTIVITY.sub(kept, _NEED.sub("", _ANY_WORK.sub("", text)))


def read_limits(tail: str, named: Sequence[str]) -> Limits:
    tail = _without_idle_conditions(tail, named)
    _check_no_later_condition(tail)
    clause = first_clause(tail)
    limits = Limits()
    start = _NARROWS.search(hide_code(clause))
    if start:
        _read_phrase(clause[start.start() :].strip(), limits)
    elif len(clause.split()) > _LONGEST_NOUN:
        raise condition_error(clause)
    noun = clause[: start.start()] if start else clause
    limits.noun = _KIND_OF_THING.sub("", noun).strip()
    return limits


def check_whole_files(tail: str) -> None:
    """In "`package.json` scripts" only a part of the file is meant."""
    _check_no_later_condition(tail)
    clause = first_clause(tail)
    if not re.fullmatch(r"(?i)(files?|(sub)?(folders?|director(y|ies))|contents?|output)?", clause.strip()):
        raise condition_error(clause)


def first_clause(tail: str) -> str:
    """The words after a ban's things that could narrow it."""
    clause, _ = _split_clause(tail)
    return _NO_LIMIT.sub("", clause.replace(" on `PATH`", ""))


def _check_no_later_condition(tail: str) -> None:
    """In "`a` or a sleep in tests" the place is that of `a` too."""
    clause, later = _split_clause(tail)
    shares_a_place = tail.startswith(f"{clause} or ") and re.match(r"[\w -]* (in|inside|when|while) ", later)
    if shares_a_place or CONDITION.match(later.strip()):
        raise condition_error(later)


def _split_clause(tail: str) -> tuple[str, str]:
    tail = without_permission(tail)
    end = _CLAUSE_END.search(hide_code(tail))
    if not end:
        return tail, ""
    return tail[: end.start()], tail[end.end() :]


def _read_phrase(phrase: str, limits: Limits) -> None:
    names = spans(phrase)
    if phrase == "there":
        return
    if re.fullmatch(r"without `-[^`]+`( flag)?", phrase):
        limits.lacking = names[0]
    elif re.fullmatch(r"(with|to|on) `[^`]+`", phrase) and is_command(names[0]):
        limits.command = names[0]
    elif re.match(r"on|to", phrase) and (branches := branches_in(phrase.partition(" ")[2])):
        limits.branches = branches
    elif _PURPOSE.fullmatch(phrase):
        limits.purpose = phrase
    elif globs := _files_in(phrase):
        limits.globs = globs
    else:
        raise condition_error(phrase)


def branches_in(text: str) -> tuple[str, ...]:
    found = re.fullmatch(_BRANCHES, text)
    if not found:
        return ()
    names = [name.strip("`").removeprefix("origin/") for name in re.findall(BRANCH, found["names"])]
    if not all(re.fullmatch(r"\w[\w/*-]*", name) for name in names):
        return ()
    return tuple(names)


def _files_in(phrase: str) -> list[str]:
    for place, globs in _PLACES.items():
        if re.fullmatch(place, phrase):
            return list(globs)
    if EXCEPTION.search(phrase) or re.search(r"^(?!in|under|from)|\b(outside|that|for|when|if)\b", phrase):
        return []
    if names := spans(phrase):
        return [glob_of(name) for name in names] if all(map(is_path, names)) else []
    return language_globs(phrase)


def condition_error(words: str) -> UnusableError:
    shown = " ".join(words.strip(" .,:;").split()[:8])
    return UnusableError(f'It holds only in some cases ("{shown}"), which a guard cannot tell apart.')
