"""Check data against the schemas in schema/, after reading it the way people mean it."""

import difflib
import json
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lessonguard.rules.yaml_reader import Keys

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPES = {"string": "text", "array": "a list", "object": "fields", "boolean": "true or false", "integer": "a number"}


def package_folder(name: str) -> Path:
    """A folder at this repository's root that ships inside the package."""
    return Path(import_module(f"lessonguard.{name}").__path__[0])


@cache
def load_schema(kind: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((package_folder("schemas") / f"{kind}.schema.json").read_bytes())
    return schema


def coerce(value: Any, schema: dict[str, Any]) -> Any:
    """Give text the type that the schema asks for, put a lone item in a list, and drop empty fields."""
    kind = schema.get("type")
    if kind == "array" and not isinstance(value, list):
        value = [value]
    if isinstance(value, list):
        return [coerce(item, schema.get("items", {})) for item in value if item is not None]
    if isinstance(value, dict):
        fields, others = schema.get("properties", {}), schema.get("additionalProperties") or {}
        return {key: coerce(item, fields.get(key, others)) for key, item in value.items() if item is not None}
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if kind == "boolean":
        return _BOOLEANS.get(word, value)
    if kind == "integer":
        digits = word.removesuffix(".0")
        return int(digits) if digits.isdecimal() and len(digits) < 19 else value
    choices = schema.get("enum") or schema.get("items", {}).get("enum", [])
    return next((choice for choice in choices if choice.lower() == word), value)


def problems(kind: str, data: Any) -> Iterator[tuple[Keys, str, str]]:
    """Where each problem is, what it is, and the remedy."""
    yield from dict.fromkeys(problem for error in _validator(kind).iter_errors(data) for problem in _explain(error))


@cache
def _validator(kind: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator  # slow to import, and many commands validate nothing

    return Draft202012Validator(load_schema(kind))


def _explain(error: "ValidationError") -> Iterator[tuple[Keys, str, str]]:
    keys: Keys = tuple(error.path)
    schema: Any = error.schema
    value: Any = error.instance
    name = next((f"`{key}`" for key in reversed(keys) if isinstance(key, str)), "The file")
    if "path" in schema.get("required", ()) and isinstance(value, dict) and not {"path", "content"} & set(value):
        yield keys, f"An item of {name} holds `: `, so YAML reads it as fields.", "Put it in single quotes."
    elif error.validator == "additionalProperties":
        for field in [field for field in value if field not in schema["properties"]]:
            near = difflib.get_close_matches(field.lower(), schema["properties"], 1)
            remedy = f"Did you mean `{near[0]}`?" if near else f"Use only: {', '.join(schema['properties'])}."
            yield (*keys, field), f"{field!a} is not a known field.", remedy
    elif error.validator == "required":
        for field in [field for field in schema["required"] if field not in value]:
            yield keys, f"`{field}` is missing.", "Add it."
    elif error.validator == "type":
        wanted = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        remedy = "Put it in single quotes." if "string" in wanted else "Write each field as `name: value`."
        yield (
            keys,
            f"{name} must be {' or '.join(_TYPES[kind] for kind in wanted)}.",
            remedy * bool({"string", "object"} & set(wanted)),
        )
    elif error.validator in ("enum", "pattern"):
        choices = schema.get("enum") or schema["items"]["enum"]
        yield keys, f"{name} cannot be {value!a}.", f"Use one of: {', '.join(choices)}."
    elif error.validator == "maxLength":
        yield keys, f"{name} has {len(value)} characters.", f"Shorten it to {schema['maxLength']}."
    elif error.validator == "minLength":
        yield keys, f"{name} has {len(value)} characters.", f"It needs at least {schema['minLength']}."
    else:
        yield keys, f"{name}: {error.message}.", "Correct the value."
