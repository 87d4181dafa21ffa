"""What "it" stands for, in "`api.ts` is generated. Do not edit it"."""

import re

from lessonguard.importers.prose.blocks import hide_code
from lessonguard.importers.prose.phrases import SPANS

PRONOUN = r"(?:it|them|th(?:is|ese|ose|at)(?: (?:file|folder|directory|package|command|script)s?)?)\b"
_FIRST_NAMED = re.compile(rf"(?P<opening>[^`]*)(?P<things>{SPANS})")
# After these words comes the source of a file, or what to use in its place.
_NOT_THE_TOPIC = re.compile(r"(?i)\b(from|by|with|via|through|edit|change|see|read|use|run|prefer|always)\b")
# In "`a` generates `b`" or "`a` is ours, and the rest is theirs" either could be meant. Not so in "`a` comes from `b`".
_A_SOURCE = re.compile(r"\([^()]*\)|\b(by|from|via|with|using|of|in)( (?!and)\w+){0,2} `_+`")
_LONE_WORD = re.compile(r"(?<!\S)`[a-z]+`")  # too vague to be what a rule closes or bans
_ANOTHER_TOPIC = re.compile(r"`|, and (?!you|do|never|should|must|is|are)")


def antecedent(opening: str, earlier: str) -> str:
    """The first code spans of the sentence so far, or else of the one before. Empty if they are not its one topic."""
    text = opening if "`" in opening else earlier
    hidden = hide_code(text)
    found = _FIRST_NAMED.match(hidden)
    if not found or _NOT_THE_TOPIC.search(found["opening"]):
        return ""
    rest = _A_SOURCE.sub("", hide_code(_LONE_WORD.sub("", text[found.end() :])))
    if _ANOTHER_TOPIC.search(rest):
        return ""
    return text[found.start("things") : found.end()]
