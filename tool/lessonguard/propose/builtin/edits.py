"""Candidates for a wrong edit: the mistake is in what was written, or in the file that it was written to."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from lessonguard.event import Event
from lessonguard.propose.builtin import code, sql
from lessonguard.propose.builtin.candidate import ANY_TEXT, LIKELY, NAMED, POSSIBLE, STRONG, Candidate
from lessonguard.propose.builtin.hints import Hints

_MAX_TEXT = 4000  # characters of an edit that are compared
_LANGUAGES = ("js,jsx,mjs,cjs,ts,tsx,vue,svelte", "yml,yaml", "c,h,cc,cpp,hpp", "css,scss,less", "kt,kts", "sh,bash")
# A regex for files that a tool makes, and the glob for all that are like its first group.
_GENERATED = (
    (r"(?i)([._](pb|pb2|gen|generated|g|min|freezed|designer)\.\w+|\.snap)$", "*{}"),
    (r"(?:^|/)([^/]*(\.lock|-lock\.\w+)|go\.sum|\.env)$", "{}"),
    (r"(?:^|/)(dist|build|out|target|vendor|node_modules|_*generated_*|gen|third_party|\.next)/", "{}/"),
)
# How a lesson says that a file must be left alone.
_HANDS_OFF = r"generat|overwr[io]t|by hand|hand-edit|(n't|not|never) (edit|touch|change|modify)|already (applied|ran)"


def candidates(wrong: Event, rights: list[Event], hints: Hints) -> Iterator[Candidate]:
    path, text = wrong.path, wrong.text[:_MAX_TEXT]
    elsewhere = [right.path for right in rights if right.text[:_MAX_TEXT] == text]
    if path not in [right.path for right in rights]:
        yield from _wrong_file(path, bool(elsewhere) or not text, hints)
    if not (elsewhere and hints.target_is_missing):  # otherwise the text was right, and only its file was wrong
        yield from _wrong_text(path, text, rights, elsewhere, hints)


def _wrong_text(path: str, text: str, rights: list[Event], elsewhere: list[str], hints: Hints) -> Iterator[Candidate]:
    right_texts = [right.text[:_MAX_TEXT] for right in rights if right.text[:_MAX_TEXT] != text]
    paths = _same_language(path)
    for other in elsewhere:  # there the same text is right
        paths += ("!" + next(iter(telling_globs(other, [path])), other),)
    for candidate in sql.candidates(text, right_texts, hints):
        yield replace(candidate, paths=paths)
    for candidate in code.candidates(text, right_texts, hints):
        if rights or candidate.score >= LIKELY:
            yield replace(candidate, paths=paths, case_sensitive=True)


def _wrong_file(path: str, text_is_right: bool, hints: Hints) -> Iterator[Candidate]:
    found = [(STRONG + 2 * NAMED, glob) for glob in _made_by_a_tool(path)]
    if hints.says(_HANDS_OFF):
        found.append((STRONG + NAMED, _named_place(path, hints)))
    elif _is_wrong_place(path, text_is_right, hints):
        found.append((POSSIBLE, _named_place(path, hints)))
    for score, glob in found:
        for pattern in ("", ANY_TEXT):  # the second is for a file that everyday work deletes, such as build output
            yield Candidate(score, pattern, paths=(glob,))


def _is_wrong_place(path: str, text_is_right: bool, hints: Hints) -> bool:
    if hints.target_is_missing:
        return hints.recurs
    return text_is_right or hints.blames(posixpath.basename(path))


def _made_by_a_tool(path: str) -> Iterator[str]:
    for finder, glob in _GENERATED:
        if found := re.search(finder, path):
            yield glob.format(literal_glob(found[1]))


def _named_place(path: str, hints: Hints) -> str:
    """A glob for the folder that the lesson blames, or else for the file."""
    *folders, name = path.split("/")
    for depth, folder in enumerate(folders, 1):
        if hints.blames(folder) and not hints.blames(name):
            return literal_glob("/".join(folders[:depth])) + "/"
    return f"/{literal_glob(path)}" if folders else literal_glob(name)


def literal_glob(path: str) -> str:
    return re.sub(r"[][*?{}!\\]", r"\\\g<0>", path)


def _same_language(path: str) -> tuple[str, ...]:
    """Globs for files in the same language."""
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    if not suffix or stem == "Dockerfile":
        return (f"*{stem}*",) if stem.isalnum() else ()
    language = next((names for names in _LANGUAGES if suffix[1:] in names.split(",")), "")
    return (f"*.{{{language}}}" if language else f"*{suffix}",)


def telling_globs(path: str, others: list[str]) -> list[str]:
    """What sets a file apart from the others: its kind, being a test, or its folder."""
    globs = []
    suffix = posixpath.splitext(path)[1]
    if suffix and not any(other.endswith(suffix) for other in others):
        globs.append(f"*{suffix}")
    if marker := re.search(r"[._](test|spec|stories)\.|^test_", posixpath.basename(path)):
        globs.append(f"*{marker[0]}*")
    known = "/".join(["", *others]).split("/")
    return globs + [folder for folder in path.split("/")[:-1] if folder not in known]
