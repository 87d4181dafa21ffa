"""Paths that were not there: the agent guessed a name, or it forgot which directory it was in."""

import posixpath
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from lessonguard.event import is_outside
from lessonguard.mine.occurrences import Family, Occurrence, Survey

_LOOKED_FOR_WITHIN = 5  # calls
# How similar two file names are.
_ALIKE = 0.6
_NEARLY_THE_SAME = 0.75


@dataclass(frozen=True)
class Guess:
    path: str
    family: Family
    real: str  # what the agent went on to read, if that is known
    is_about_contents: bool = False  # `path` is a folder, and it is the names in it that are guessed


def from_wrong_directory(survey: Survey) -> Family:
    """A path that is right from the root, used in a subfolder."""
    return _family([occurrence for occurrence in survey.missing if _is_misplaced(occurrence, survey)])


def guesses(survey: Survey) -> list[Guess]:
    """Those that came back, and those that were plainly a slip for another name."""
    occurrences = [occurrence for occurrence in survey.missing if not _is_misplaced(occurrence, survey)]
    found = []
    by_real_file: dict[str, list[Occurrence]] = {}
    for group in _by_invented_part(occurrences, survey):
        if guess := _guess_of(group):
            found.append(guess)
        elif neighbour := _neighbour_read(group[0]):
            by_real_file.setdefault(neighbour, []).extend(group)
    return found + _guessed_folders(by_real_file)


def _guess_of(group: list[Occurrence]) -> Guess | None:
    family = _family(group)
    missing = [occurrence.symptom.missing for occurrence in group]
    path = posixpath.commonpath(missing)
    if real := _agreed_real_path(path, family):
        return Guess(path, family, real)
    if len(family.conversations) > 1:
        # That two files in a folder were missing does not show that the folder is.
        return Guess(path, family, "", is_about_contents=path not in missing)
    if path == missing[0] and (real := _read_instead(group[0], _NEARLY_THE_SAME)):
        return Guess(path, family, real)
    return None


def _guessed_folders(by_real_file: dict[str, list[Occurrence]]) -> list[Guess]:
    """Each conversation guessed another name, and then read the same file beside it."""
    found = []
    for real, group in by_real_file.items():
        family = _family(group)
        if len(family.conversations) > 1:
            found.append(Guess(posixpath.dirname(real), family, real, is_about_contents=True))
    return found


def _is_misplaced(occurrence: Occurrence, survey: Survey) -> bool:
    call = occurrence.call
    if not call.is_command or not call.directory or is_outside(call.directory):
        return False
    from_root = posixpath.relpath(occurrence.symptom.missing, call.directory)
    return from_root in survey.existing and occurrence.symptom.missing not in survey.existing


def _family(occurrences: list[Occurrence]) -> Family:
    family = Family()
    for occurrence in occurrences:
        family.add(occurrence)
    return family


def _by_invented_part(occurrences: list[Occurrence], survey: Survey) -> list[list[Occurrence]]:
    """Grouped by the outermost folder or file that was missed more often than found, as some branch may have it."""
    missed: Counter[str] = Counter()
    for occurrence in occurrences:
        missed.update(_with_folders(occurrence.symptom.missing))
    groups: dict[str, list[Occurrence]] = {}
    for occurrence in occurrences:
        for part in _with_folders(occurrence.symptom.missing):
            if missed[part] > survey.existing[part]:
                groups.setdefault(part, []).append(occurrence)
                break
    return list(groups.values())


def _with_folders(path: str) -> list[str]:
    """The outermost first. Empty for scratch files outside the project, and for what is no plain name."""
    if is_outside(path) or any(wildcard in path for wildcard in "*?$"):
        return []
    return list(accumulate(path.split("/"), posixpath.join))


def _agreed_real_path(guessed: str, family: Family) -> str:
    votes: dict[str, set[tuple[str, str]]] = {}
    for occurrence in family.kept:
        path = _read_instead(occurrence, _ALIKE)
        if occurrence.symptom.missing != guessed:  # a file in a folder that was guessed
            path = posixpath.dirname(path)
        if path:
            votes.setdefault(path, set()).add((occurrence.call.conversation, occurrence.symptom.missing))
    best = max(votes, key=lambda path: len(votes[path]), default="")
    # It takes two cases, in different conversations or of different files, and one for every third conversation.
    if best and len(votes[best]) > 1 and 3 * len(votes[best]) >= len(family.conversations):
        return best
    return ""


def _read_instead(occurrence: Occurrence, likeness: float) -> str:
    wanted = posixpath.basename(occurrence.symptom.missing)
    for path in _read_next(occurrence):
        if SequenceMatcher(None, wanted, posixpath.basename(path)).ratio() >= likeness:
            return path
    return ""


def _neighbour_read(occurrence: Occurrence) -> str:
    folder = posixpath.dirname(occurrence.symptom.missing)
    for path in _read_next(occurrence):
        if folder and posixpath.dirname(path) == folder:
            return path
    return ""


def _read_next(occurrence: Occurrence) -> list[str]:
    """Empty where the agent went on to create the file: then it only looked whether it was there."""
    calls = [attempt.call for attempt in occurrence.later if attempt.call.path and not attempt.call.failed]
    if any(call.path == occurrence.symptom.missing for call in calls):
        return []
    paths = [call.path for call in calls[:_LOOKED_FOR_WITHIN]]
    return [path for path in paths if _with_folders(path)]
