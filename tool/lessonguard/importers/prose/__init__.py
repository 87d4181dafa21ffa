"""Read the rules of an instruction file with no model. A pure function: Markdown goes in, and records come out.

`blocks` flattens the Markdown, and `leads` completes each list item from the words above it. `reading` then takes one
sentence at a time. A sentence is a duty ("run this before that", in `duties`) or holds bans. `cues` cuts a ban into
its verb, its things and its tail, and `bans` chooses the kind of guard. Whatever is not understood raises
`UnusableError`, and the rule is listed with that reason: a wrong guard is far worse than none.
"""

from lessonguard.importers.prose.found import FoundRule
from lessonguard.importers.prose.reading import find_rules

__all__ = ["FoundRule", "find_rules"]
