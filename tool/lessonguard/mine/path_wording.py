"""The lessons about paths that were not there."""

import posixpath

from lessonguard.event import READ, Event
from lessonguard.mine.guessed_paths import Guess
from lessonguard.mine.marks import mark_of_path
from lessonguard.mine.masker import masker_for
from lessonguard.mine.mistakes import Mistake
from lessonguard.mine.occurrences import Family
from lessonguard.mine.wording import MAX_EXAMPLES
from lessonguard.propose.symptoms.templates import gist
from lessonguard.rules.scenes import read_scene


def lesson_of_guess(guess: Guess) -> Mistake:
    family = guess.family
    masker = masker_for(family.calls)
    guessed = [occurrence.symptom.missing for occurrence in family.kept]
    if guess.is_about_contents:
        title = f"File names in `{guess.path}` are often guessed wrong"
        fix = "List the folder."
        if guess.real:
            fix += f" The file that was wanted before is `{posixpath.basename(guess.real)}`."
    else:
        title = f"There is no `{guess.path}`"
        fix = f"Look at `{guess.real}`." if guess.real else "List the folder above it to see what there is."
        guessed.insert(0, guess.path)
    error = gist(family.kept[0].symptom.line)
    mistake = Mistake(masker.sentence(title), masker.sentence(error), masker.sentence(fix))
    # The examples say what was looked for, whichever tool or command did so.
    for path in list(dict.fromkeys(guessed))[:MAX_EXAMPLES]:
        scene = {"tool": READ, "path": masker.mask(path), "output": "File does not exist.", "failed": True}
        mistake.wrong.append(read_scene(scene))
    if guess.real:
        mistake.right.append(Event(READ, "", masker.mask(guess.real)))
    return _counted(mistake, family)


def lesson_of_directory(family: Family) -> Mistake:
    masker = masker_for(family.calls)
    title = "Paths from the repository's root fail after a `cd` into a subfolder"
    fix = "The shell stays where an earlier call left it. Go back to the root, or give a full path."
    mistake = Mistake(title, masker.sentence(family.kept[0].symptom.line), fix)
    by_folder = {}
    for occurrence in family.kept:
        path = posixpath.relpath(occurrence.symptom.missing, occurrence.call.directory)
        by_folder[path.partition("/")[0]] = (path, occurrence)
    for path, occurrence in list(by_folder.values())[:MAX_EXAMPLES]:
        part = occurrence.symptom.part
        command = masker.command(part.text if part and path in part.text else f"cd {path}")
        output = masker.mask(occurrence.symptom.line)
        given = {"directory": masker.mask(occurrence.call.directory)}
        mistake.wrong.append(read_scene({"command": command, "output": output, "given": given}))
    return _counted(mistake, family)


def _counted(mistake: Mistake, family: Family) -> Mistake:
    mistake.marks = {mark_of_path(occurrence.symptom.missing) for occurrence in family.kept}
    conversations = len(family.conversations)
    # One slip in a name is less likely to come back than any other single mistake.
    weight = 2 * conversations if conversations > 1 else 0.5
    return mistake.counted(family.count, conversations, weight)
