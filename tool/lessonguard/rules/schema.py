"""Check data against the schemas in schema/, after reading it the way people mean it."""

import difflib
import json
from collections.abc import Hashable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lessonguard.rules.findings import Keys

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPES = {"string": "text", "array": "a list", "object": "fields", "boolean": "true or false", "integer": "a number"}
_MAX_DIGITS = 18
# Where a problem is, what it is, and the remedy.
Problem = tuple[Keys, str, str]
MIN_PATTERN, MAX_PATTERN = 6, 500  # characters, as the schema of a guard demands
_ANYTHING: dict[str, Any] = {}  # the schema that every value fits
# These look at a value's type, length or field names, but not at its text.
_ABOUT_FORM = {"type", "properties", "required", "additionalProperties", "items", "minItems", "minLength", "maxLength"}
_ABOUT_FORM |= {"$schema", "$defs", "title", "description", "default", "examples"}
_valid_traits: set[Hashable] = set()


def package_folder(name: str) -> Path:
    """A folder at this repository's root that ships inside the package."""
    return Path(import_module(f"lessonguard.{name}").__path__[0])


@cache
def load_schema(kind: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((package_folder("schemas") / f"{kind}.schema.json").read_bytes())
    return schema


def _resolved(schema: dict[str, Any]) -> dict[str, Any]:
    """The only reference is that to a scene, which is the same in each schema."""
    if "$ref" not in schema:
        return schema
    scene: dict[str, Any] = load_schema("guard")["$defs"]["scene"]
    return scene


def coerce(value: Any, schema: dict[str, Any]) -> Any:
    """Give text the type that the schema asks for, put a lone item in a list, and drop empty fields."""
    schema = _resolved(schema)
    if schema.get("type") == "array" and not isinstance(value, list):
        value = [value]
    if isinstance(value, str):
        return _coerce_text(value, schema)
    if isinstance(value, list):
        return [coerce(item, schema.get("items", {})) for item in value if item is not None]
    if isinstance(value, dict):
        return _coerce_fields(value, schema)
    return value


def _coerce_fields(fields: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    known = schema.get("properties", {})
    others = schema.get("additionalProperties") or {}
    coerced = {}
    for key, value in fields.items():
        if value is not None:
            coerced[key] = coerce(value, known.get(key, others))
        elif "default" in others:  # a file that is given with no text
            coerced[key] = others["default"]
    return coerced


def _coerce_text(text: str, schema: dict[str, Any]) -> Any:
    """Text that does not fit stays as it is, for the validator to report."""
    kind = schema.get("type")
    word = text.strip().lower()
    if kind == "boolean":
        return _BOOLEANS.get(word, text)
    if kind == "integer":
        digits = word.removesuffix(".0")
        if digits.isdecimal() and len(digits) <= _MAX_DIGITS:
            return int(digits)
        return text
    for choice in _choices(schema):
        if choice.lower() == word:
            return choice
    return text


def _choices(schema: dict[str, Any]) -> list[str]:
    """The values that a field, or each of its items, may have. Empty where any will do."""
    choices = schema.get("enum") or schema.get("examples") or schema.get("items", {}).get("enum", [])
    return [str(choice) for choice in choices]


def problems(kind: str, data: Any) -> Iterator[Problem]:
    """What is wrong with the data. Each problem comes once, although several of the validator's errors may mean it."""
    # The validator is slow, and most files differ only in ways that it does not look at.
    traits = set(_traits(data, load_schema(kind)))
    if traits <= _valid_traits:
        return
    found: list[Problem] = []
    for error in _validator(kind).iter_errors(data):
        found += _explain(error)
    if not found:
        _valid_traits.update(traits)
    yield from dict.fromkeys(found)


def _traits(value: Any, schema: dict[str, Any]) -> Iterator[Hashable]:
    """For each value in the data: the part of the schema that applies to it, and all that this part looks at."""
    schema = _resolved(schema)
    part = id(schema)  # a schema is loaded once and kept
    if not schema.keys() <= _ABOUT_FORM:
        yield part, repr(value)
    elif isinstance(value, str):
        yield part, str, schema.get("minLength", 0) <= len(value) <= schema.get("maxLength", len(value))
    elif isinstance(value, list):
        yield part, list, schema.get("minItems", 0) <= len(value)
        for item in value:
            yield from _traits(item, schema.get("items", _ANYTHING))
    elif isinstance(value, dict):
        yield part, frozenset(value)
        known = schema.get("properties", {})
        others = schema.get("additionalProperties") or _ANYTHING
        for key, inner in value.items():
            yield from _traits(inner, known.get(key, others))
    else:
        yield part, repr(value)


@cache
def _validator(kind: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator  # slow to import, and many commands validate nothing

    return Draft202012Validator(load_schema(kind))


def _explain(error: "ValidationError") -> Iterator[Problem]:
    keys: Keys = tuple(error.path)
    schema: Any = error.schema
    value: Any = error.instance
    name = _field_name(keys)
    if _is_text_read_as_fields(value, schema):
        yield keys, f"An item of {name} holds `: `, so YAML reads it as fields.", "Put it in single quotes."
    elif error.validator == "additionalProperties":
        for field in value:
            if field not in schema["properties"]:
                yield (*keys, field), f"{field!a} is not a known field.", _suggest(field, list(schema["properties"]))
    elif error.validator == "required":
        for field in schema["required"]:
            if field not in value:
                yield keys, f"`{field}` is missing.", "Add it."
    else:
        message, remedy = _explain_value(error, name)
        yield keys, message, remedy


def _field_name(keys: Keys) -> str:
    for key in reversed(keys):
        if isinstance(key, str):  # not a place in a list
            return f"`{key}`"
    return "The file"


def _is_text_read_as_fields(value: Any, schema: dict[str, Any]) -> bool:
    """Whether this is an example such as `git commit -m fix: typo`, written without quotes."""
    is_example = "command" in schema.get("properties", ()) and "path" in schema["properties"]
    return is_example and isinstance(value, dict) and any(" " in key for key in value)


def _suggest(field: str, known: list[str]) -> str:
    near = difflib.get_close_matches(field.lower(), known, 1)
    if near:
        return f"Did you mean `{near[0]}`?"
    return f"Use only: {', '.join(known)}."


def _explain_value(error: "ValidationError", name: str) -> tuple[str, str]:
    schema: Any = error.schema
    value: Any = error.instance
    if error.validator == "type":
        return _explain_type(name, schema["type"])
    if error.validator in ("enum", "pattern"):
        return f"{name} cannot be {value!a}.", f"Use one of: {', '.join(_choices(schema))}."
    if error.validator == "minItems":
        return f"{name} is an empty list.", "Give it an entry, or remove it."
    if error.validator == "maxLength":
        return f"{name} has {len(value)} characters.", f"Shorten it to {schema['maxLength']}."
    if error.validator == "minLength":
        return f"{name} has {len(value)} characters.", f"It needs at least {schema['minLength']}."
    return f"{name}: {error.message}.", "Correct the value."


def _explain_type(name: str, wanted: str | list[str]) -> tuple[str, str]:
    if isinstance(wanted, str):
        wanted = [wanted]
    message = f"{name} must be {' or '.join(_TYPES[kind] for kind in wanted)}."
    if "string" in wanted:
        return message, "Put it in single quotes."
    if "object" in wanted:
        return message, "Write each field as `name: value`."
    return message, ""
