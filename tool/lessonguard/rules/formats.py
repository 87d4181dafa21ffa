"""Which format a file needs. One that we write says so, so that an older release can say why it skips it."""

from typing import Any

from lessonguard.event import BASH, EDIT, WRITE
from lessonguard.match.guard import ASK
from lessonguard.rules.scenes import EXAMPLE_FIELDS, is_first_format

_LATER_FIELDS = ("removes", "output", "needs", "when")


def version_for(kind: str, fields: dict[str, Any]) -> dict[str, int]:
    """The `version` field to add. A file that the first format can hold gets none, so every release reads it."""
    if _has_later_tools(fields) or _has_later_scenes(fields) or _has_later_fields(kind, fields):
        return {"version": 2}
    return {}


def _has_later_tools(fields: dict[str, Any]) -> bool:
    tools = fields.get("tool") or []
    if not isinstance(tools, list):
        tools = [tools]
    return any(tool not in (BASH, EDIT, WRITE) for tool in tools)


def _has_later_scenes(fields: dict[str, Any]) -> bool:
    for name in EXAMPLE_FIELDS:
        scenes = fields.get(name)
        if isinstance(scenes, list) and not all(is_first_format(scene) for scene in scenes if isinstance(scene, dict)):
            return True
    return False


def _has_later_overrides(overrides: dict[str, Any]) -> bool:
    return overrides.get("max_action") == ASK or "actions" in overrides or "unless" in overrides


def _has_later_fields(kind: str, fields: dict[str, Any]) -> bool:
    if kind == "settings":
        return any(map(_has_later_overrides, (fields.get("sets") or {}).values()))
    if kind != "guard":
        return bool(fields.get("rule") or fields.get("conversations"))
    if any(fields.get(name) for name in _LATER_FIELDS):
        return True
    return not fields.get("pattern") or fields.get("scope") == "typed" or fields.get("action") == ASK
