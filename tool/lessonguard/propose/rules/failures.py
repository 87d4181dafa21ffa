"""Guards for a lesson whose wrong inputs hold what they printed."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from lessonguard.event import BASH, READ, Event, is_within
from lessonguard.propose import builtin
from lessonguard.propose.builtin.naming import named_step
from lessonguard.propose.message import message
from lessonguard.propose.rules.guards import with_examples
from lessonguard.propose.symptoms import NO_SUCH_PATH, Symptom, symptoms_of
from lessonguard.propose.symptoms.naming import Named, Role, names_in
from lessonguard.rules.documents import Lesson
from lessonguard.rules.scenes import keys_of, with_keys
from lessonguard.shell.programs.usage import Trait
from lessonguard.text.regexes import any_of, escape

Fields = dict[str, Any]
# The key is what zsh's error shows of the word that it stopped at. The value finds such a word ahead of any quote.
# A plain `*` has no entry, as it may well match a file.
_UNQUOTED = {
    ": --": r"""^[^'"]*\s--[\w-]+=[^\s'"\\]*\*""",
    "[": r"""^[^'"\\]*[\w/]\[[\w.,-]+\]""",
    "?": r"""^[^'"\\]*\?\w+=""",
}
_MAX_FROM_DIFFERENCES = 2
_PATH_PARTS = 3  # enough to tell a file from its namesakes, wherever the checkout is


def shared_symptom(lesson: Lesson) -> Symptom | None:
    """The symptom that all the wrong inputs show, if there is one."""
    wrongs = lesson.examples("wrong")
    if not wrongs or not all(wrong.output for wrong in wrongs):
        return None
    if _is_about_directory(lesson):  # each program words a missing path in its own way
        return Symptom(BASH, wrongs[0].output or "", NO_SUCH_PATH, is_brief=True)
    shown = [symptoms_of(with_keys(wrong, failed=True)) for wrong in wrongs]
    for symptom in shown[0]:
        if _is_in_each(symptom, shown):
            return symptom
    return None


def _is_in_each(symptom: Symptom, shown: list[list[Symptom]]) -> bool:
    if not symptom.regex:
        return False
    for symptoms in shown:
        regexes = [other.regex for other in symptoms]
        if symptom.regex not in regexes:
            return False
    return True


def on_output(lesson: Lesson, symptom: Symptom) -> Fields:
    """The guard that knows the mistake by its error. Wherever it fires in history, the mistake was made."""
    if _is_about_directory(lesson):
        pattern = rf"^.*\s(\./)?{any_of(_top_folders(lesson))}([/\s]|$)"
        return {"tool": BASH, "pattern": pattern, "output": NO_SUCH_PATH, "when": {"directory": ["!."]}}
    if symptom.tool == READ and symptom.missing:
        paths = [wrong.path for wrong in lesson.examples("wrong")]
        return {"tool": [BASH, READ], "pattern": _path_pattern(paths), "output": NO_SUCH_PATH}
    fields: Fields = {"tool": symptom.tool, "output": symptom.regex}
    if symptom.part and symptom.named and symptom.named.role in (Role.OPTION, Role.VALUE):
        # Many programs refuse an option in the same words.
        fields["pattern"] = _command_pattern(symptom.named.owner) + r"(?![\w-])"
    return fields


def candidates(lesson: Lesson, symptom: Symptom) -> Iterator[Fields]:
    """Those that fire before the call come first: only they can prevent it."""
    before = list(_before_the_call(lesson, symptom))
    for fields in before:
        yield _complete(fields | _on_such_machines(lesson, symptom), lesson)
    if before and _was_refused_by_chance(lesson, symptom):
        return
    after = on_output(lesson, symptom)
    yield _complete(after, lesson)
    if _is_about_directory(lesson):
        # Everyday work looks for missing files under a folder as common as `src` too.
        yield _complete(after | {"pattern": _commands_pattern(lesson) + after["pattern"].removeprefix("^")}, lesson)
    for fields in before:  # where neither the command nor the output is enough alone
        yield _complete(fields | {"output": symptom.regex}, lesson)


def _was_refused_by_chance(lesson: Lesson, symptom: Symptom) -> bool:
    """Where every guard before the call was turned down, a name that was refused once must work elsewhere."""
    return lesson.count == 1 and symptom.is_unknown_name and not _is_only_misplaced(lesson, symptom)


def _is_only_misplaced(lesson: Lesson, symptom: Symptom) -> bool:
    """The word that was refused is in the command that worked too."""
    word = symptom.named.word if symptom.named else ""
    return any(word in right.text.split() for right in lesson.examples("right"))


def _is_about_directory(lesson: Lesson) -> bool:
    """Whether each wrong input ran in a subfolder, and did not find a path there."""
    for wrong in lesson.examples("wrong"):
        if not wrong.directory or not re.search(NO_SUCH_PATH, wrong.output or "", re.IGNORECASE):
            return False
    return True


def _top_folders(lesson: Lesson) -> list[str]:
    """The first folder of each path that was not found."""
    folders = []
    for wrong in lesson.examples("wrong"):
        for name in names_in(wrong.output or ""):
            if name in wrong.text.split()[1:]:
                folders.append(name.removeprefix("./").partition("/")[0])
    return folders


def _before_the_call(lesson: Lesson, symptom: Symptom) -> Iterator[Fields]:
    if not symptom.part or symptom.rule:
        return
    if symptom.is_stray_wildcard:
        for shown, pattern in _UNQUOTED.items():
            if shown in symptom.line:
                yield {"tool": BASH, "pattern": pattern, "scope": "typed"}
        return
    if symptom.named and symptom.is_unknown_name:
        yield {"tool": BASH, **_word_fields(symptom.named)}
    yield from _from_differences(lesson, symptom)


def _from_differences(lesson: Lesson, symptom: Symptom) -> Iterator[Fields]:
    """What the built-in proposer makes of the commands alone."""
    wrongs = [Event(BASH, wrong.text) for wrong in lesson.examples("wrong")]
    rights = [right for right in lesson.examples("right") if right not in wrongs]
    if not rights:
        return
    with suppress(builtin.DeclinedError):
        for fields in islice(builtin.candidates(lesson.changed(wrong=wrongs, right=rights)), _MAX_FROM_DIFFERENCES):
            # One case does not show that every such command needs what this one lacked.
            if lesson.count > 1 or symptom.is_unknown_name or "unless" not in fields:
                yield fields


def _word_fields(named: Named) -> Fields:
    word = escape(named.word)
    if named.role is Role.PROGRAM:
        return {"pattern": rf"^{word}(\s|$)"}
    command = _command_pattern(named.owner)
    if named.role is Role.SUBCOMMAND:
        return {"pattern": rf"{command}\s+{word}(\s|$)"}
    if named.role is Role.VALUE:
        return {"pattern": rf"{command}\s(.*[\s,=])?{word}([\s,]|$)"}
    if re.fullmatch(r"-\w", named.word):  # it may be bundled with others, and another case is another option
        return {"pattern": rf"{command}\s(.*\s)?-[a-zA-Z]*{word[1]}[a-zA-Z]*(\s|$)", "case_sensitive": True}
    return {"pattern": rf"{command}\s(.*\s)?{word}([\s=]|$)"}


def _command_pattern(head: str) -> str:
    return "^" + r"\s+".join(map(escape, head.split()))


def _commands_pattern(lesson: Lesson) -> str:
    """The start of any command that the lesson has as a wrong input."""
    heads = []
    for wrong in lesson.examples("wrong"):
        heads.append(" ".join(named_step(wrong.text).head))
    return rf"^{any_of(heads)}\b"


def _path_pattern(paths: list[str]) -> str:
    path = min(paths, key=len)
    if not all(is_within(other, path) for other in paths):
        path = posixpath.commonpath(paths)
    ending = "/".join(path.split("/")[-_PATH_PARTS:])
    return rf"^(.*[\s/])?{escape(ending)}([\s/]|$)"


def _depends_on(symptom: Symptom) -> str:
    """The fact under `when` that decides whether the error occurs. Shells, programs and their options vary."""
    if symptom.is_stray_wildcard:
        return "shell"
    if symptom.named and symptom.named.role is Role.PROGRAM:
        return "os"
    if symptom.part and symptom.part.steps[0].has(Trait.FILE_TOOL):
        return "os"
    return ""


def _on_such_machines(lesson: Lesson, symptom: Symptom) -> Fields:
    key = _depends_on(symptom)
    values = [keys_of(wrong).get("given", {}).get(key) for wrong in lesson.examples("wrong")]
    if not all(values):
        return {}
    return {"when": {key: sorted(set(values))}}


def _complete(fields: Fields, lesson: Lesson) -> Fields:
    """Add the message, and examples on both sides of each thing that the guard looks at."""
    wrongs = lesson.examples("wrong")
    first = wrongs[0]
    given = keys_of(first).get("given")
    mistakes = wrongs + [with_keys(example, given=given) for example in fields.get("should_match", [])]
    harmless = lesson.examples("right") + fields.get("should_not_match", [])
    harmless = [with_keys(example, given=given) for example in harmless]
    if "output" in fields:
        mistakes.append(with_keys(first, output=f"Starting.\n{first.output}", failed=True))
        harmless += [with_keys(first, output="Done.", failed=None), with_keys(first, output="Interrupted.")]
    else:
        mistakes.append(with_keys(first, command=f"cd src && {first.text}", output=None))
        harmless.append(with_keys(first, command=f"echo {_quoted(first.text)}", output=None))
        harmless.append(with_keys(first, command=f"git commit -m {_quoted(first.text)}", output=None))
    if "when" in fields:
        harmless.insert(1, with_keys(first, given={"os": "windows"}))
    return with_examples(fields, mistakes, harmless) | {"message": message(lesson)}


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "") + "'"
