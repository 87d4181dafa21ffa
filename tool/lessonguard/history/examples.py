"""From a past call to a masked example, with as much of its scene as the guard looks at."""

from collections.abc import Iterator
from typing import Any

from lessonguard.agents.recorded import recorded
from lessonguard.event import BASH, EDIT, POWERSHELL, READ, WRITE, Event, is_outside
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Hit, Subject
from lessonguard.rules.scenes import keys_of, masked, with_keys
from lessonguard.rules.staging import try_on


def example_of(guard: Guard, event: Event, hit: Hit) -> Event:
    """Just the command, or the lines, that matched."""
    start = hit.seen.rfind("\n", 0, hit.start) + 1
    end = f"{hit.seen}\n".index("\n", max(hit.end - 1, hit.start))
    if hit.path and hit.command and "pattern" not in guard.fields:
        call = Event(BASH, hit.command.typed.chars)
    elif hit.path:
        call = _file_call(guard, event, hit, hit.seen[max(start, len(hit.path) + 1) : end])
    else:
        call = Event(event.tool, hit.seen[start:end].replace("\u00a6", "|").strip() or event.text)
    return _in_scene(guard, call, event, hit)


def whole_example_of(guard: Guard, event: Event, hit: Hit) -> Event:
    """The whole command or edit, for a guard that is silent on the short example."""
    if hit.path and not event.is_command:
        return _in_scene(guard, _file_call(guard, event, hit, hit.seen.partition("\n")[2]), event, hit)
    return _in_scene(guard, Event(event.tool, event.text), event, hit)


def firing(guard: Guard, example: Event, known: list[Event]) -> Event | None:
    """The example, in a scene where the guard fires on it. Facts that it lacks are taken from a `known` example."""
    if try_on(guard, example):
        return example
    own = keys_of(example)
    for lent in _scenes(guard, example, known):
        given = {**lent.get("given", {}), **own.get("given", {})}
        output = own.get("output", lent.get("output"))
        candidate = with_keys(example, given=given or None, after=lent.get("after"), output=output)
        if try_on(guard, candidate):
            return candidate
    return None


def _scenes(guard: Guard, example: Event, known: list[Event]) -> Iterator[dict[str, Any]]:
    kinds = [kind for kind in guard.fields.get("when.touches", []) if not kind.startswith("!")]
    for other in known:
        scene = keys_of(other)
        if kinds:  # it is this call's files that must hold the work
            scene = {**scene, "given": {**scene.get("given", {}), kinds[0]: _named_files(example)}}
        yield scene


def _named_files(example: Event) -> list[str]:
    if not example.is_command:
        return [example.path]
    paths = []
    for command in Subject(example).script.commands:
        paths += [file.path for file in command.named if not is_outside(file.path)]
    return paths


def _file_call(guard: Guard, event: Event, hit: Hit, text: str) -> Event:
    if event.tool == READ or (EDIT not in guard.tools and WRITE not in guard.tools):
        return Event(READ, path=hit.path)
    if "removes" not in guard.fields:
        return Event(EDIT, text, hit.path)
    olds = [file.old for file, _ in Subject(event).files if file.path == hit.path]
    old = "".join(olds) or recorded(event).old_texts.get(hit.path, "")
    return Event(EDIT, hit.seen.partition("\n")[2], hit.path, old=old)


def _in_scene(guard: Guard, call: Event, event: Event, hit: Hit) -> Event:
    given = {}
    for name, value in _surroundings(event).items():
        counts_paths = name == "directory" and call.is_command and guard.watches_files
        if value and (f"when.{name}" in guard.fields or counts_paths):
            given[name] = value
    return masked(with_keys(call, given=given or None, output=hit.printed or None))


def _surroundings(event: Event) -> dict[str, str | None]:
    facts = recorded(event)
    return {
        "branch": facts.branch_name,
        "directory": None if is_outside(event.directory) else event.directory,
        "os": facts.system(),
        "shell": POWERSHELL if event.language == POWERSHELL else facts.shell(),
    }
