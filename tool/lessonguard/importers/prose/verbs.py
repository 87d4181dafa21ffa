"""What a ban's verb does to the code spans after it. A span that is not the verb's object is not forbidden."""

import re
from enum import Enum, auto

from lessonguard.importers.prose.phrases import FILLER


class Act(Enum):
    RUN = auto()
    USE = auto()
    DEPEND = auto()
    CHANGE = auto()
    CREATE = auto()
    READ = auto()
    COMMIT = auto()
    DELETE = auto()
    DO_WITHOUT = auto()  # forbidding this asks for the thing, or says nothing against it
    OTHER = auto()


_STEMS = {
    Act.RUN: r"(re-?)?run|invok|execut|launch|start",
    Act.DEPEND: r"import|bring|pull|depend",
    Act.USE: r"us|call|do|pass|reach|add|writ|put|leav|(re)?introduc|includ|insert|resort|fall|try|suggest|throw",
    Act.CHANGE: r"(hand-)?edit|modify|touch|chang|overwrit|rewrit|updat|alter|patch|(re)?format|tamper|mess",
    Act.CREATE: r"(re)?creat|generat",
    Act.READ: r"read|open|print|cat|view|access|inspect|display|look",
    Act.COMMIT: r"commit|stag|check",
    Act.DELETE: r"delet|remov",
    Act.DO_WITHOUT: r"need|forget|skip|omit|drop|strip|bypass|ignor|disabl|trust|rely|assum|expect|confus|mistak|break|"
    r"cancel|interrupt|kill|stop|abort|wait|hesitat|worry|mock|replac|copy|renam|wrap|pip|chain|combin|mix|repeat|retry|"
    r"duplicat|reimplement|redefin|defin|overrid|shadow|let|mak|treat|pars|background|overus|abus|mention|document",
}
_FILLER = re.compile(rf"\b{FILLER}\b")
_MAKE_CHANGES = re.compile(r"^make (manual )?(changes|edits|modifications)\b")
_VERBS = re.compile(r"(?P<verbs>[\w-]+(?:(?:,? (?:or|and) |, |/)[\w-]+)*)(?: (?P<object>.*))?")
_PARTICLE = re.compile(r"(for|in|into|on|at|to|back to|from|with|via|anything (from|under)|(auto-?)?generated)?")
_EARLIER_ITEMS = re.compile(r"([\w-]+( [\w-]+)?, )*[\w-]+( [\w-]+)?(,|,? or)")  # "secrets or `.env`"
_EXAMPLES = re.compile(r"(?P<noun>([\w-]+,? ){1,4}?)(\((e\.g\.,?|like|such as)?|like|such as)")
_FILE_NOUN = r"(anything|(lock)?files?|code|contents?|output|artifacts|folder|director(y|ies))"
# "The config file `a`" is all of `a`, and so are "generated files in `a`". "Test files in `a`" are only a part.
_FILES = re.compile(
    rf"(to |in |into )?(([\w-]+ ){{0,2}}?{_FILE_NOUN}"
    rf"|((auto-?)?generated |vendored |compiled |built )?{_FILE_NOUN} (in|inside|under|within|of|at))"
)
_ONLY_SOME = re.compile(r"\b(existing|applied|old|past|previous|merged|other|unrelated|large|long|full|whole|entire)\b")


def acts_of(words: str) -> set[Act]:
    """No verb at all, as in "never `x`", means any use."""
    verbs, _ = _parts(words)
    return {_act_of(verb) for verb in verbs} or {Act.USE}


def has_object(words: str) -> bool:
    """Whether the spans after these words are what the verb acts on."""
    return is_object(words) or is_about_whole_files(words)


def is_object(words: str) -> bool:
    """Whether the spans follow the verb at once, or as examples of what does."""
    _, between = _parts(words)
    if _EARLIER_ITEMS.fullmatch(between):
        return acts_of(words) <= {Act.COMMIT, Act.CHANGE, Act.READ}
    return bool(_PARTICLE.fullmatch(between)) or gives_examples(words)


def is_only_verbs(words: str) -> bool:
    return not _parts(words)[1] and not _FILLER.search(words)


def gives_examples(words: str) -> bool:
    found = _EXAMPLES.fullmatch(_parts(words)[1])
    return bool(found and not re.search(r"\b(in|on|to|for|from|with|without|of)\b", found["noun"]))


def is_about_whole_files(words: str) -> bool:
    """Unlike "the version in", or "applied migrations in"."""
    _, between = _parts(words)
    if _ONLY_SOME.search(between):
        return False
    return is_object(words) or between in ("under", "inside") or bool(_FILES.fullmatch(between))


def _parts(words: str) -> tuple[list[str], str]:
    """The verbs, and the words between them and the spans."""
    words = " ".join(_FILLER.sub("", words).split())
    found = _VERBS.fullmatch(_MAKE_CHANGES.sub("edit", words))
    if not found:
        return [], words
    return re.split(r",? (?:or|and) |, |/", found["verbs"]), found["object"] or ""


def _act_of(verb: str) -> Act:
    if re.search(r"[^s]s$", verb):  # "it never calls" describes
        return Act.DO_WITHOUT
    for act, stems in _STEMS.items():
        if re.fullmatch(rf"({stems})(e|[nt]?ing)?", verb):
            return act
    return Act.OTHER
