"""Play an example's scene in memory: its surroundings, the calls before it, and then the call itself."""

from lessonguard.event import EDIT, STOP, WRITE, Event
from lessonguard.match.conversation import lookouts_of, note_created, note_outcome, note_sent_back
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Hit, Subject
from lessonguard.rules.scene_facts import SceneFacts
from lessonguard.rules.scenes import events_of, keys_of, read_scene


def try_on(guard: Guard, example: Event) -> Hit | None:
    return guard.match(staged(guard, example))


def staged(guard: Guard, example: Event, tool: str = "") -> Subject:
    """The example as this guard would meet it. `tool` makes an edit that names no tool one of Edit or Write.

    Of a call that names several files or URLs, this is the first on which the guard fires, if there is one.
    """
    subjects = staged_events(guard, example, tool)
    if len(subjects) > 1:
        for subject in subjects:
            if guard.match(subject):
                return subject
    return subjects[0]


def staged_events(guard: Guard, example: Event, tool: str = "", kind: type[SceneFacts] = SceneFacts) -> list[Subject]:
    """One for each file or URL that the example's call names."""
    keys = keys_of(example) if example.scene else {}
    facts = kind(keys.get("given", {}))
    for scene in keys.get("after", []):
        for earlier in events_of(read_scene(scene)):
            _play(guard, _in_surroundings(earlier, example.directory, facts), facts)
    subjects = []
    for written in events_of(example):
        event = _in_surroundings(written, example.directory, facts)
        if event.tool == EDIT and "tool" not in keys and not event.old:
            event.tool = tool or _editing_tool(guard)
        facts.prepare(event)
        subjects.append(Subject(event))
    return subjects


def _in_surroundings(example: Event, directory: str, facts: SceneFacts) -> Event:
    """A scene's paths are counted from the root, whichever directory the agent is in."""
    event = example.copy()
    event.facts = facts
    event.path = event.path and facts.locate(event.path)
    event.directory = facts.locate(event.directory or directory)
    event.output = event.output or ""  # by default a call succeeds, and prints nothing
    return event


def _editing_tool(guard: Guard) -> str:
    return WRITE if WRITE in guard.tools and EDIT not in guard.tools else EDIT


def _play(guard: Guard, event: Event, facts: SceneFacts) -> None:
    """Leave in the facts what the hook would remember of an earlier call, and what that call changed."""
    subject = Subject(event)
    facts.prepare(event)
    if event.tool != STOP:
        note_created(subject)
        note_outcome(lookouts_of([guard]), subject)
    elif guard.match(subject):
        note_sent_back(guard, subject)
    facts.apply(event)
