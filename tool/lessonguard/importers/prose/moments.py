"""When a duty falls due: before a commit, a push or the end of the turn, or after an edit."""

import re

from lessonguard.event import STOP
from lessonguard.importers.prose.blocks import hide_code, spans
from lessonguard.importers.prose.limits import condition_error
from lessonguard.importers.prose.phrases import NEVER, SPANS
from lessonguard.importers.prose.span_kinds import DOCUMENTS, glob_of, is_command, is_path, language_globs

_ACTS = {
    r"commit(?:s|t?ing)?": "git commit",
    r"push(?:es|ing)?": "git push",
    r"PRs?|pull requests?|submit(?:ting)?(?! an? (?:bug|issue))": "gh pr create",
    r"tag(?:s|ging)?": "git tag",
    r"finish(?:ing|ed)?|done|sign(?:ing)? off|wrap(?:ping)? up|"
    r"complet(?:e|ing)|stop(?:ping)?|hand(?:ing)? (?:back|off|over)|ending|end of": STOP,
}
_ACT = f"(?:{'|'.join(_ACTS)})"
# The words that make an act the moment of a duty. Each ends where the act starts.
_WAYS_TO_SAY_BEFORE = [
    r"\b(?:before|ahead of|prior to)[ -](?:[\w']+[ -]){0,4}?",
    rf"{NEVER}:? (?=\w+(?: \w+)? (?:without|until) )",  # never commit without
    r"\bnot (?=\w+ until )",  # not done until
    rf"\bonly (?:open (?:an?|the) )?(?={_ACT}(?: \w+){{0,2}} (?:after|once) )",  # only push after
    rf"\b(?:every|each|all) (?={_ACT} must pass )",
    r"\b(?:when|whenever|once|after) (?:you(?:'re| are| have)? |(?:everything|the \w+) is )?(?=finish|done|complet)",
    r"\bat the (?=end of (?:\w+ )?(?:task|session|turn|work))",
    r"\balways (?=finish with )",
    rf"^(?:pre-)?(?={_ACT} checklist)|^definition of (?=done)",
]
BEFORE_AN_ACT = re.compile(rf"(?i)(?:{'|'.join(_WAYS_TO_SAY_BEFORE)})(?P<acts>{_ACT}(?:(?: or | and |/){_ACT})*)\b")
BEFORE_A_COMMAND = re.compile(r"(?i)\b(?:before|prior to|ahead of) (?:running |you run |any |every )?(`[^`]+`)")
AFTER_AN_EDIT = re.compile(
    rf"(?i)\b(?:after|once|when|whenever|if) (?:(?:[\w']+|{SPANS}) ){{0,4}}?(?:edit|chang|modif|touch)"
    rf"(?:{SPANS}|[^,:;`])*+"
)
_END_OF_THE_EDIT = re.compile(r" (?:run|before|and before|to (?!(?:an? |any |the )?`))")
# With only these words, the moment is any edit at all.
_OF_ANY_EDIT = re.compile(
    r"(?i)\b(after|once|when|whenever|if|you|you've|your|are|making|make|made|any|all|every|each|a|the|to|"
    r"code|source|files?|anything|done|(edit|chang|modif|touch)\w*)\b|[.!]"
)
_DONE_BY_A_MACHINE = re.compile(r"(?i)\b(runs|automatically|hooks?)\b")


def is_before_something(hidden: str) -> bool:
    return bool(BEFORE_AN_ACT.search(hidden) or BEFORE_A_COMMAND.search(hidden))


def heads_steps(lead: str) -> bool:
    """Whether a list under these words says what the reader has to do at some moment."""
    hidden = hide_code(lead)
    if _DONE_BY_A_MACHINE.search(hidden):
        return False
    return bool(BEFORE_AN_ACT.search(hidden) or AFTER_AN_EDIT.match(hidden))


def lacks_its_files(lead: str) -> bool:
    return bool(re.search(r"(?i)\byou (edit|change|modify|touch)$", lead))


def check_it_holds_everywhere(sentence: str) -> None:
    """Unlike "before committing on a release branch"."""
    hidden = hide_code(sentence)
    moment = BEFORE_A_COMMAND.search(hidden) or BEFORE_AN_ACT.search(hidden)
    if moment and re.match(r" (in|on) (?!this )", hidden[moment.end() :]):
        raise condition_error(sentence[moment.end() :])


def waiting_acts(sentence: str) -> tuple[str, ...]:
    """The commands that have to wait for the duty, or Stop."""
    hidden = hide_code(sentence)
    if found := BEFORE_A_COMMAND.search(hidden):
        lines = spans(sentence[found.start(1) : found.end(1)])
        if not lines or not is_command(lines[0]):
            raise condition_error(sentence[found.start() :])
        return tuple(lines)
    if found := BEFORE_AN_ACT.search(hidden):
        return tuple(act for words, act in _ACTS.items() if re.search(rf"(?i)\b({words})\b", found["acts"]))
    if other := re.search(r"(?i)\bbefore .*", hidden):
        raise condition_error(other[0])
    return (STOP,)


def edited_files(sentence: str) -> tuple[str, ...]:
    """The files after whose change the duty is due. Empty if the sentence speaks of no edit."""
    found = AFTER_AN_EDIT.search(hide_code(sentence))
    if not found:
        return ()
    phrase = _END_OF_THE_EDIT.split(sentence[found.start() : found.end()])[0]
    globs = [glob_of(span) for span in spans(phrase) if is_path(span)] or language_globs(phrase)
    if globs:
        return tuple(globs)
    if _OF_ANY_EDIT.sub("", phrase).strip():
        raise condition_error(phrase)
    return ("**", *DOCUMENTS)
