"""Keep a conversation's memory. The hook, the gate and replay all call these, each with its own kind of facts."""

from lessonguard.event import UnrecordedError, is_outside
from lessonguard.match.guard import Guard, sightings
from lessonguard.match.marks import EDITED, PASSED, TOLD
from lessonguard.match.subject import Subject
from lessonguard.memory import Memory


def note_created(subject: Subject) -> None:
    """Before a call: note the files that it is about to create."""
    facts = subject.event.facts
    if facts.memory is None:
        return
    for file, _ in subject.files:
        if not file.may_create or is_outside(file.path) or file.is_remote:
            continue
        try:
            if facts.existing(file.path) == []:
                facts.memory.note_created(file.path)
        except UnrecordedError:
            continue


def note_outcome(lookouts: list[Guard], subject: Subject) -> None:
    """After a call: note the commands that passed and the files that were edited, in the order of the line."""
    event = subject.event
    memory = event.facts.memory
    if memory is None or event.refused or (event.failed and not event.is_command):
        return
    for mark, command in sightings(lookouts, subject):
        if mark.startswith(EDITED):
            _note_edit(memory, mark)
        elif not event.failed and not (command and command.may_fail):
            memory.add(mark)
            memory.discard(EDITED + mark.removeprefix(PASSED))


def _note_edit(memory: Memory, mark: str) -> None:
    """After it, a guard that has sent the agent back may do so again."""
    memory.add(mark)
    for told in memory.marks(TOLD + mark.removeprefix(EDITED)):
        memory.discard(told)


def note_sent_back(guard: Guard, subject: Subject) -> None:
    if subject.event.facts.memory is not None:
        subject.event.facts.memory.add(guard.told_mark)


def lookouts_of(guards: list[Guard]) -> list[Guard]:
    """Each once."""
    found = {}
    for guard in guards:
        if "needs" in guard.fields:
            for lookout in guard.lookouts:
                found[lookout.id] = lookout
    return list(found.values())
