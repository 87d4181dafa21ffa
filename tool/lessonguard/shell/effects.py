"""For the prefilter: the words without which a line does nothing to a file."""

from functools import cache

from lessonguard.event import EDIT, READ, WRITE
from lessonguard.prefilter import CREATING, FileWords
from lessonguard.shell.files import DELETES, EDITS, OVERWRITES, READS, REWORKS, SEARCHES
from lessonguard.shell.programs.operands import (
    CONVERTS,
    COPIES,
    FILE_PROGRAMS,
    FINDS,
    PATCHES,
    RENAMES,
    SHOWS,
    SYNCS,
    TEES,
)
from lessonguard.shell.programs.windows_operands import CMDLETS

_REMOVING = (DELETES, RENAMES, PATCHES, FINDS)
_CREATING = (EDITS, OVERWRITES, COPIES, SYNCS, TEES, PATCHES, CONVERTS)
_READING = (READS, SEARCHES, SHOWS, CONVERTS)


@cache
def file_words() -> FileWords:
    """Without one of these words or a redirection, a line does no such thing to a file."""
    creating: dict[str, str] = {}
    changing: dict[str, str] = {}
    for name, program in FILE_PROGRAMS.items():
        if program.output:
            _add_letters(creating, name, program.output)
        if program.output or program.in_place:
            _add_letters(changing, name, program.output + program.in_place)
    creating |= _with_any_flags(_CREATING)
    changing |= _with_any_flags((*_CREATING, *_REMOVING, REWORKS))
    return {EDIT: changing, WRITE: changing, READ: _with_any_flags(_READING), CREATING: creating}


def _add_letters(words: dict[str, str], name: str, flags: list[str]) -> None:
    letters = "".join([flag.lstrip("-")[0] for flag in flags])
    words[_word(name)] = words.get(_word(name), "") + letters


def _with_any_flags(effects: tuple[str, ...]) -> dict[str, str]:
    return dict.fromkeys(sorted(_words_for(effects)), "")


def removing_words() -> list[str]:
    """Without one of these words, a line deletes and moves nothing."""
    cmdlets = {name.partition("-")[0] for name, cmdlet in CMDLETS.items() if cmdlet.effect in _REMOVING}
    return sorted(_words_for(_REMOVING) | cmdlets)


def _words_for(effects: tuple[str, ...]) -> set[str]:
    return {_word(name) for name, program in FILE_PROGRAMS.items() if program.effect in effects}


def _word(name: str) -> str:
    """The one of its words that is least common."""
    if FILE_PROGRAMS[name].effect == FINDS:
        return "delete"  # what `-exec` runs has a word of its own
    if name == "apply_patch":
        return "patch"
    return name.removeprefix("git ").replace("-", " ").split()[0]
