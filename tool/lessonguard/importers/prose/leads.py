"""An item under "Never:" or "Before you commit:" is no rule without those words. This puts them in front of it."""

import re

from lessonguard.importers.prose import moments
from lessonguard.importers.prose.backticks import with_backticks
from lessonguard.importers.prose.blocks import Block, hide_code, spans
from lessonguard.importers.prose.limits import CONDITION, without_permission
from lessonguard.importers.prose.phrases import FORBIDDEN, NEVER
from lessonguard.importers.prose.span_kinds import is_a_check
from lessonguard.importers.wording import sentences

# Besides the ban and its verb, a lead may only have words that would fit above any list of bans.
_GENERAL = (
    r"(?:what|things|you|to|agents?|claude(?: code)?|do|this|these|any|of|the|following|are|is|git|generated|commands|"
    r"actions|operations|patterns|files|paths|directories|folders|by hand|here|(?:in|across) \w+ repo\w*|\w+ly)"
)
_LIST_OF_BANS = re.compile(
    rf"(?i)(?:\w+: )?(?:{_GENERAL} )*"
    rf"(?:(?:{NEVER}|don'ts|not to)"
    r"(?P<verb>(?: manually)? (?:run|use|edit|modify|touch|change|read|commit)(?: or \w+)?)?"
    rf"|{FORBIDDEN}|anti-?patterns|instead of)"
    rf"(?: {_GENERAL})*(?: \([^()]*\))?:?"
)
_STANDS_ALONE = re.compile(rf"(?i)(Bad: )?{NEVER}|no ")
# Between a heading and its list, these words point at the list and say nothing against the heading.
_POINTS_AT_THE_LIST = re.compile(r"(?i)(these|the following|(always )?run|make sure|ensure)\b|.*[^:]$")
_CHANGES_THE_SUBJECT = re.compile(
    r"(?i)`|\b(use|instead|allowed|safe|fine|ok|okay|only|may|can run|optional\w*|runs|hooks?|automatically)\b"
)
_STEP = re.compile(r"(?i)(?:(?P<label>[\w -]{1,30}: )|(?:always )?run (?:\w+ ){0,3})?(?P<commands>`.*)")


def heads_bans(text: str) -> bool:
    return bool(_LIST_OF_BANS.fullmatch(without_permission(text)))


def with_its_lead(block: Block) -> str:
    text = block.text
    if text.startswith("Bad: `"):
        return text.replace("Bad:", "Do not use", 1)
    if _STANDS_ALONE.match(text):
        return text
    for lead in _leads_of(block):
        if heads_bans(lead) and not text.startswith("Good: "):
            return _as_ban(text.removeprefix("Bad: "), lead)
        if block.is_item and moments.heads_steps(lead):
            return _as_step(text.removeprefix("Good: "), lead)
    return text


def _leads_of(block: Block) -> list[str]:
    """A heading reaches its list across one paragraph, unless that paragraph announces something else."""
    leads = sentences(block.lead)[-1:]
    if not block.is_item or block.lead != block.intro or not _POINTS_AT_THE_LIST.match(block.lead):
        return leads
    if _CHANGES_THE_SUBJECT.search(block.lead) or CONDITION.search(block.lead):
        return leads
    return [*leads, block.heading]


def _as_ban(item: str, lead: str) -> str:
    found = _LIST_OF_BANS.fullmatch(without_permission(lead))
    assert found
    if found["verb"]:
        verb = found["verb"]
    elif re.search(r"(?i)files|paths|directories|folders", lead):
        verb = " edit"
    elif with_backticks(item).startswith("`"):
        verb = " use"
    else:
        verb = ""  # the item starts with its own
    return f"Do not{verb} {item[:1].lower()}{item[1:]}"


def _as_step(item: str, lead: str) -> str:
    """An item that does not plainly say to run its command is a step only if that command is a check."""
    moment = lead.rstrip(":.\u2026")
    if moments.lacks_its_files(moment):  # "If you change:" above "`go.mod` -> `make tidy`"
        return moment + " " + re.sub(r"(?: \u2192| ->|:) (?:run )?(?=`)", ", run ", item, count=1)
    step = _STEP.match(item)
    if step and not step["label"]:
        return f"{moment}, run {step['commands']}"
    if not any(map(is_a_check, spans(item))) or CONDITION.search(hide_code(item)) or item.startswith("For "):
        return item
    if step:
        return f"{moment}, run {step['commands']}"
    return f"{moment}, make sure of this: {item}"
