"""Find the bans in a sentence, and cut each into its parts. A cue such as "never" reaches as far as the next cue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lessonguard.importers.prose.backticks import with_backticks
from lessonguard.importers.prose.blocks import Block, hide_code, spans
from lessonguard.importers.prose.phrases import BRANCH, CLAUSE, FORBIDDEN, NEVER, SPANS
from lessonguard.importers.prose.span_kinds import is_a_file, is_command

NOTHING_NAMED = "It names no command, file or code to match."

# Cues that come before what they forbid, each with the verb that it implies.
_PROHIBITIONS = [
    (rf"{CLAUSE}{NEVER}[:,]? (?!be )", ""),
    (rf"{CLAUSE}(?:always )?(?:ask|confirm|check with)(?: first| me| the user)? before (?=\w+ing )", ""),
    (rf"{CLAUSE}(?:stay out of|keep out of|hands off|no (?:\w+ )?(?:edits|changes) (?:to|in|under))\b ?", "edit"),
    (rf"{CLAUSE}(?:leave|treat) (?={SPANS} (?:alone|untouched|as is|as read-only))", "edit"),
    (rf"{CLAUSE}instead of (?={SPANS},? (?:always )?(?:use|run|prefer|call) )", "use"),
    (r"(?:^|[.:\u2014\u2013] )no (?=direct (?:commit|push)|force[ -]push|(?:commit|push)\w* (?:directly|to)\b)", ""),
    (r"^no (?=.*`)", "use"),
    (rf"(?:^|: ){FORBIDDEN}:? (?=`)", "use"),
]
# These forbid only where the words before them tell the reader what to do.
_CONTRAST = re.compile(
    r"(?i)\b(?:instead of|rather than|in place of) |(?:[,;(\u2014\u2013-]|(?<=`)) ?(?:and )?not |(?<=`) over |"
    r"(?:[,;:(\u2014\u2013]| -) ?no (?=[^,;]*`)"
)
_TELLS = re.compile(
    rf"(?i){CLAUSE}(?:always |only |must |should )*(?:use|run|prefer|call|import|go|stick|it's)\b|"
    r"\b(?:project|repo|repository|codebase) uses\b|\bpackage manager\b"
)
_DESCRIBES = re.compile(r"(?i)(?:`|\b(?:it|this|that|which)|[:\u2014\u2013]) (?!always|is `)[a-z]+s\b(?!:)|\bthey\b")
# As in "the hooks are fast and do not run the tests".
_GOES_ON_DESCRIBING = re.compile(r"(?i)^(?:the|these|those|they) (?:(?!you\b)[^,;:])* and $")
# With a purpose, as in "to change the theme, edit `a`, not `b`", the second file may be right for other work.
_EDITS_ANOTHER = re.compile(rf"(?i)(?:^|: )(?:always |only )?(?:edit|change|modify|update) {SPANS}[ ,(]*$")
# In "use A instead of B to avoid a leak" the last words are why A is better. They do not narrow the ban on B.
_WHY_IT_IS_BETTER = re.compile(
    r"(?<=`) (?:to (?:ensure|avoid|prevent|keep|make sure)|for (?:consistency|performance|clarity|readability))\b.*"
)

# Cues that follow what they forbid.
_SUBJECT = rf"{CLAUSE}(?:the |all |(?:files|everything) (?:in|under) )*(?P<what>{SPANS})"
_IS = r"(?: \w+)?(?: is| are|:| [\u2014\u2013-])(?: \w+ly)?"
_MUST_NOT = r"(?:must|should) (?:not|never)"
_VERDICTS = [
    (rf"{CLAUSE}(?P<what>(?:\w+ing|direct) [^;:]*?) (?:is|are) (?:\w+ly )?{FORBIDDEN}", ""),
    (rf"{_SUBJECT}{_IS} (?:{FORBIDDEN}|blocked$|deprecated(?=\W+use ))", "use"),
    (rf"{_SUBJECT}{_IS} read-only", "edit"),
    (rf"{_SUBJECT}{_IS} off[ -]limits", "edit or use"),
    (rf"{_SUBJECT}[^`]* {_MUST_NOT} be (?:\w+ly )?(?:hand-)?(?:edited|modified|changed|touched)", "edit"),
    (rf"{_SUBJECT}[^`]* {_MUST_NOT} be (?:\w+ly )?(?:used|run|called)", "use"),
]
_BAN_ON_A_PLACE = re.compile(
    rf"(?i){CLAUSE}(?:the |new |all |(?:code|files|modules) (?:in|under) )*"
    rf"(?P<place>{SPANS}|tests|(?:\w+ )?code)(?: package| layer| crate)? {_MUST_NOT} (?=import|use|call|depend)"
)
_ONLY_ON_ANOTHER_BRANCH = re.compile(
    rf"(?i){CLAUSE}(?:always )?(?P<verb>work|commit|push) .*branch.*, (?:not|never) (?:directly )?"
    rf"(?P<where>(?:on|to) {BRANCH}.*)"
)
_INSISTS = re.compile(
    rf"(?i){CLAUSE}(?:always |only |must )*use (?:only )?`(?P<name>\w+)`(?: only| exclusively)?"
    r"(?: (?:for|as|to) [\w ]*(?:packag|depend|install|everything)[\w ]*)?(?:$|[.;!])"
)
_NODE = ("npm", "pnpm", "yarn", "bun")
_RIVALS = dict.fromkeys(_NODE, _NODE) | dict.fromkeys(("uv", "poetry", "pdm"), ("pip",))

_PARTS = re.compile(rf"(?P<verb>[^`;\u2014\u2013]*?)(?P<things>{SPANS})(?P<tail>.*)")
_OWN_VERB = re.compile(r"(\w+ly )?(using|calling|running|invoking|importing)( from)?")  # "instead of calling `x`"
_MEANS = re.compile(r"(?!use |run |replace )(?P<purpose>\w+(?: [\w-]+){0,3}) (?:with|using|via)")


@dataclass(frozen=True)
class Ban:
    """In "Here, never hand-edit `a` or `b` on a branch" the verb is "hand-edit", and the tail " on a branch"."""

    before: str  # the sentence up to the end of the cue
    rest: str  # all that follows the cue, of which the next three are the parts
    verb: str = ""  # with any other words before the things
    things: tuple[str, ...] = ()  # the code spans that it may forbid
    tail: str = ""


@dataclass(frozen=True)
class Context:
    """What stands round the sentence of a ban."""

    block: Block
    earlier: str  # the sentence before, or else the block's topic
    advised: list[str]  # the code spans that say what to do
    mentioned: list[str]  # the code spans of the section so far, the nearest first

    def without_advice_for(self, things: tuple[str, ...]) -> "Context":
        """What is banned is not advised, though it stands in the same sentence or the one before."""
        return replace(self, advised=[span for span in self.advised if span not in things])


@dataclass(frozen=True)
class _Cue:
    start: int
    end: int
    verb: str
    is_contrast: bool = False


def find_bans(sentence: str) -> list[Ban]:
    sentence = with_backticks(sentence)
    for find in (_of_another_branch, _of_a_place, _after_cues, _before_a_verdict, _of_rivals):
        if bans := find(sentence):
            return bans
    return []


def cut(before: str, rest: str, implied_verb: str = "") -> Ban:
    found = _PARTS.match(rest)
    if not found:
        return Ban(before, f"{implied_verb} {rest}".lstrip())
    verb = found["verb"].strip(": ").lower()
    if not _OWN_VERB.fullmatch(verb):
        verb = f"{implied_verb} {verb}".strip()
    things = tuple(spans(found["things"]))
    tail = re.sub(r"^(,? etc\.?|, \.\.\.)", "", found["tail"])
    if implied_verb == "edit":
        tail = re.sub(r"^ (alone|untouched|as is|as read-only)\b", "", tail)
    if verb.count("(") > verb.count(")"):  # the things are examples, and the sentence goes on after them
        tail = tail.removeprefix(")")
    means = _MEANS.fullmatch(verb)
    if means and not _are_data_files(things):  # "never stage with `x`" is "never use `x` to stage"
        return Ban(before, rest, "use", things, f" to {means['purpose']}{tail}")
    return Ban(before, rest, verb, things, tail)


def _are_data_files(things: tuple[str, ...]) -> bool:
    return all(is_a_file(thing) and not is_command(thing) for thing in things)


def _after_cues(sentence: str) -> list[Ban]:
    hidden = hide_code(sentence)
    cues: list[_Cue] = []
    for cue in sorted(_cues(hidden), key=lambda cue: (cue.start, -cue.end)):
        if not cues or cue.start >= cues[-1].end:
            cues.append(cue)
    ends = [_start_of_pair(hidden, cue) for cue in cues[1:]] + [len(sentence)]
    bans = []
    for cue, end in zip(cues, ends, strict=False):
        rest = sentence[cue.end : end]
        if cue.is_contrast:
            rest = _WHY_IT_IS_BETTER.sub("", rest)
        bans.append(cut(sentence[: cue.end], rest, cue.verb))
    return bans


def _start_of_pair(hidden: str, cue: _Cue) -> int:
    """In "`a` not `b`, `c` not `d`" the first ban ends before `c`."""
    advised = re.search(r"(,|,? and) `_+` ?$", hidden[: cue.start])
    if advised and cue.is_contrast and not hidden[: cue.end].lower().endswith("no "):
        return advised.start()
    return cue.start


def _cues(hidden: str) -> list[_Cue]:
    prohibitions = list(_prohibitions(hidden))
    contrasts = []
    for found in _CONTRAST.finditer(hidden):
        opening = hidden[: found.start()]
        earlier_ends = [cue.end for cue in prohibitions if cue.end <= found.start()]
        if not _contrast_forbids(opening, found[0], earlier_ends):
            continue
        verb = "edit" if _EDITS_ANOTHER.search(opening) and " to " not in hidden else "use"
        contrasts.append(_Cue(*found.span(), verb, is_contrast=True))
    return prohibitions + contrasts


def _prohibitions(hidden: str) -> Iterator[_Cue]:
    for pattern, verb in _PROHIBITIONS:
        for found in re.finditer(pattern, hidden, re.IGNORECASE):
            if not _GOES_ON_DESCRIBING.search(hidden[: found.start() + len("and ")]):
                yield _Cue(*found.span(), verb)


def _contrast_forbids(opening: str, cue: str, prohibition_ends: list[int]) -> bool:
    if not prohibition_ends:
        return _offers_a_choice(opening, cue)
    if re.search(r"(?i)\bno $", cue):  # it goes on with the list: "no `a`, no `b`"
        return True
    # In "never use A instead of B" it is B that is right. Only a new instruction turns that round.
    return bool(_TELLS.search(opening, max(prohibition_ends) + 1))


def _offers_a_choice(opening: str, cue: str) -> bool:
    if cue.strip() == "over":
        return bool(re.search(r"(?i)\b(prefer|favou?r|use) [^,;]*$", opening))
    if _TELLS.search(opening):
        return True
    if _DESCRIBES.search(opening):
        return False
    if cue.lower().endswith("no "):  # after a label, or straight after what to use
        return cue[0] in ":;" or bool(re.search(r"(` ?| only ?|\bno [^,;]+)$", opening))
    return bool(re.search(r"`( branch)?[ ,(]*$", opening))


def _before_a_verdict(sentence: str) -> list[Ban]:
    hidden = hide_code(sentence)
    for pattern, verb in _VERDICTS:
        if found := re.search(pattern, hidden, re.IGNORECASE):
            start, end = found.span("what")
            return [cut(sentence[:start], sentence[start:end] + sentence[found.end() :], verb)]
    return []


def _of_a_place(sentence: str) -> list[Ban]:
    """The sentence "Tests must not use `x`" says "do not use `x` in tests"."""
    found = _BAN_ON_A_PLACE.search(hide_code(sentence))
    if not found:
        return []
    start, end = found.span("place")
    place = sentence[start].lower() + sentence[start + 1 : end]
    ban = cut(sentence[:start], sentence[found.end() :])
    return [replace(ban, tail=f" in {place}{ban.tail}")]


def _of_another_branch(sentence: str) -> list[Ban]:
    """The sentence "Work on a new branch, not on main" says "do not work on main"."""
    found = _ONLY_ON_ANOTHER_BRANCH.search(hide_code(sentence))
    if not found:
        return []
    return [Ban(sentence[: found.start("verb")], f"{found['verb']} {sentence[found.start('where') :]}")]


def _of_rivals(sentence: str) -> list[Ban]:
    """To insist on one package manager is to forbid installing with the others."""
    found = _INSISTS.search(sentence)
    if not found or not re.search(r"(?i)\b(always|only|must|exclusively|management|manager)\b", found[0]):
        return []
    rivals = tuple(name for name in _RIVALS.get(found["name"], ()) if name not in spans(sentence))
    if not rivals:
        return []
    return [Ban(sentence[: found.start("name")], "", "use", rivals, " to install")]
