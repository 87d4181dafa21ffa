"""What is valid in settings that have a fault. One misspelt key must not take the others with it."""

from typing import Any

from lessonguard.rules import schema
from lessonguard.rules.findings import BadFileError, Keys
from lessonguard.rules.settings import Settings
from lessonguard.rules.trees import Tree
from lessonguard.rules.yaml_reader import YamlReader, decode

_MAX_FAULTS = 20


def salvage(tree: Tree, path: str) -> Settings:
    """The text stays as it is, so a change to these settings fails rather than dropping the faulty part."""
    settings = Settings(path=path)
    try:
        settings.text = decode(path, tree.read(path) or b"")
    except BadFileError:
        return settings
    settings.data = _without_invalid_values(_without_unreadable_lines(path, settings.text))
    if not settings.has_usable_root:
        del settings.data["root"]
    return settings


def _without_unreadable_lines(path: str, text: str) -> Any:
    lines = text.split("\n")
    for _ in range(_MAX_FAULTS):
        try:
            return YamlReader(path, "\n".join(lines)).data
        except BadFileError as error:
            _drop_entry(lines, error.findings[0].line - 1)
    return {}


def _drop_entry(lines: list[str], at: int) -> None:
    """Delete a line, with the deeper ones below it. The parser may stumble only after the line that is at fault."""
    at = min(at, len(lines) - 1)
    while at > 0 and not lines[at].strip():
        at -= 1
    end = at + 1
    while end < len(lines) and _indent(lines[end]) > _indent(lines[at]):
        end += 1
    lines[at:end] = [""]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _without_invalid_values(raw: Any) -> dict[str, Any]:
    if not isinstance(raw, dict):
        return {}
    data: dict[str, Any] = schema.coerce(raw, schema.load_schema(Settings.kind))
    while problem := next(schema.problems(Settings.kind, data), None):
        _drop_value(data, problem[0])
    return data


def _drop_value(data: Any, keys: Keys) -> None:
    for key in keys[:-1]:
        data = data[key]
    del data[keys[-1]]
