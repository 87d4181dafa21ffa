"""An example in a file is a *scene*. This is the one place that turns a scene into an event, and back."""

import json
import posixpath
from typing import Any

from lessonguard.agents import read_calls
from lessonguard.event import BASH, EDIT, POWERSHELL, READ, STOP, WRITE, Event
from lessonguard.text.masking import mask_all

Scene = str | dict[str, Any]  # as YAML has it
EXAMPLE_FIELDS = ("should_match", "should_not_match", "known_misses", "wrong", "right", "routine")
_FIRST_FORMAT = {"path", "content"}
_TOOLS_BY_KEY = {
    "command": "Bash or PowerShell",
    "path": "Edit, Write or Read",
    "input": "WebFetch, Skill or an MCP tool",
}


def read_scene(scene: Scene) -> Event:
    """The scene's own call. `staging.staged` puts it into its surroundings."""
    if isinstance(scene, str):
        return Event(BASH, scene)
    return _read_events(scene)[0]


def events_of(example: Event) -> list[Event]:
    """A call that names several files or URLs is an event for each, as it is in the hook. The example is the first."""
    if not example.scene:
        return [example]
    return [example, *_read_events(keys_of(example))[1:]]


def _read_events(scene: dict[str, Any]) -> list[Event]:
    given = scene.get("given", {})
    events = _calls_in(scene)
    for event in events:
        event.directory = _clean(given.get("directory", ""))
        if event.is_command and given.get("shell") == POWERSHELL:
            event.language = POWERSHELL
        event.output = scene.get("output")
        event.failed = scene.get("failed")
        if not is_first_format(scene) and set(scene) != {"command"}:
            event.scene = json.dumps(scene)
    return events


def scene_of(event: Event) -> Scene:
    """For an example, the scene that it was read from. For any other event, just the call."""
    if event.scene:
        written: Scene = json.loads(event.scene)
        return written
    if event.is_command:
        return event.text
    if event.tool == STOP:
        return {"tool": STOP}
    if event.tool == READ:
        return {"tool": READ, "path": event.path}
    if event.tool not in (EDIT, WRITE):
        first_line, _, _ = event.text.partition("\n")
        key = "url" if "://" in first_line else "text"
        return {"tool": event.tool, "input": {key: event.text}}
    if event.old:
        return {"path": event.path, "content": event.text, "old": event.old}
    return {"path": event.path, "content": event.text}


def with_keys(example: Event, **keys: Any) -> Event:
    """An example with more keys in its scene, such as `given`, `after` or `output`. None takes one out."""
    scene = {**keys_of(example), **keys}
    if scene.get("after"):
        scene["after"] = [scene_of(call) if isinstance(call, Event) else call for call in scene["after"]]
    return read_scene({key: value for key, value in scene.items() if value is not None})


def keys_of(example: Event) -> dict[str, Any]:
    """The example's scene in its long form, where a bare command is `{command: ...}`."""
    scene = scene_of(example)
    return {"command": scene} if isinstance(scene, str) else scene


def is_first_format(scene: Scene) -> bool:
    """Whether release 0.1.0 can read it."""
    return isinstance(scene, str) or set(scene) <= _FIRST_FORMAT


def masked(event: Event) -> Event:
    """The event as an example, with its secrets masked."""
    return read_scene(mask_all(scene_of(event)))


def describe(event: Event) -> str:
    """The call, and in brackets what else its scene says."""
    details = surroundings(event)
    if not details:
        return describe_call(event)
    return f"{describe_call(event)}  ({'; '.join(details)})"


def surroundings(event: Event) -> list[str]:
    """What a scene says beside its call, in phrases."""
    if not event.scene:
        return []
    others = [f"also {describe_call(other)}" for other in events_of(event)[1:]]
    return others + _details(keys_of(event))


def describe_call(event: Event) -> str:
    if event.is_command:
        return event.text
    if event.tool in (EDIT, WRITE) and event.path:
        return f"{event.path}: {event.text or '(no text)'}".strip()
    return f"{event.tool} {event.path or event.text}".strip()


def quote(event: Event, limit: int = 120) -> str:
    """An example on one line, for a message."""
    text = " ".join(describe(event).split())
    if len(text) > limit:
        text = text[:limit] + "..."
    return f"`{text}`"


def fault_in(scene: Scene) -> str | None:
    """What keeps a scene that fits the schema from being one call, with the remedy."""
    if isinstance(scene, str):
        return None
    for earlier in scene.get("after", []):
        if fault := fault_in(earlier):
            return fault
    return _fault_in_call(scene)


def _fault_in_call(scene: dict[str, Any]) -> str | None:
    calls = [key for key in _TOOLS_BY_KEY if key in scene]
    if len(calls) > 1:
        return f"An example is one call, so it cannot have both `{calls[0]}` and `{calls[1]}`. Keep one."
    if "path" not in scene and ("content" in scene or "old" in scene):
        return "`path` is missing. Add it."
    if not calls and scene.get("tool") != STOP:
        return "The example holds no call. Give `command`, `path`, `tool` with `input`, or `tool: Stop`."
    if calls:
        return _fault_in_tool(scene, calls[0])
    return None


def _fault_in_tool(scene: dict[str, Any], key: str) -> str | None:
    """`key` is the one that holds the scene's call."""
    try:
        if _calls_in(scene):
            return None
    except (AttributeError, TypeError):  # the schema lets any `input` through, as each tool has its own fields
        return f"`input` does not have the form that {scene['tool']} takes. Copy it from a real call."
    return f"`{key}` does not go with the tool {scene.get('tool', '(none)')}. Set `tool` to {_TOOLS_BY_KEY[key]}."


def _calls_in(scene: dict[str, Any]) -> list[Event]:
    """Empty where the scene's tool does not go with its other keys."""
    if "command" in scene:
        events = read_calls(scene.get("tool", BASH), {"command": scene["command"]}, "")
        return [event for event in events if event.is_command]
    if "input" in scene:
        return read_calls(scene.get("tool", ""), scene["input"], "")
    if "path" not in scene:
        return [Event(STOP)]
    tool = scene.get("tool", EDIT)
    if tool not in (EDIT, WRITE, READ):
        return []
    return [Event(tool, scene.get("content", ""), _clean(scene["path"]), old=scene.get("old", ""))]


def _clean(path: str) -> str:
    path = posixpath.normpath(path.replace("\\", "/"))
    return "" if path == "." else path


def _describe_given(value: str | list[str] | dict[str, str]) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(value)
    files = []
    for path, text in value.items():
        files.append(f"{path}: {text.strip()}" if text else path)
    return ", ".join(files)


def _details(scene: dict[str, Any]) -> list[str]:
    details = []
    if scene.get("tool") in (WRITE, "PowerShell"):
        details.append(f"with {scene['tool']}")
    if scene.get("old"):
        details.append(f"in place of {scene['old']}")
    for name, value in scene.get("given", {}).items():
        details.append(f"{name} {_describe_given(value)}")
    if scene.get("after"):
        details.append("after " + ", then ".join(describe(read_scene(call)) for call in scene["after"]))
    if scene.get("failed"):
        details.append("failed")
    if scene.get("output"):
        details.append(f"prints {scene['output']}")
    return details
