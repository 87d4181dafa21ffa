"""The pin of a shared set: where its copy came from, and a hash of what each file means."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from lessonguard.event import BASH
from lessonguard.rules import schema
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import GuardFile, without_empty
from lessonguard.rules.entries import make_guard, widened_unless
from lessonguard.rules.findings import BadFileError, Finding
from lessonguard.rules.ids import set_of
from lessonguard.rules.lints import check_regex
from lessonguard.rules.settings import Settings
from lessonguard.rules.sizes import TooLargeError
from lessonguard.rules.trees import is_below

PIN_FILE = "pin.json"
_SWITCHES = ("enabled", "scan", "case_sensitive", "irreversible")


@dataclass(frozen=True)
class Pin:
    url: str
    commit: str = ""
    rev: str = ""
    folders: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    version: int = 2  # version 1 hashed the bytes

    @property
    def content(self) -> bytes:
        return (json.dumps(without_empty(asdict(self)), indent=2) + "\n").encode()


def pin_path(collection: Collection, name: str) -> str:
    return f"{collection.guards.folder}/sets/{name}/{PIN_FILE}"


def set_names(collection: Collection) -> list[str]:
    ids = [*collection.guards, *collection.lessons]
    for path in collection.guards.versions:
        if path.endswith(PIN_FILE):  # a set may have nothing else left
            ids.append(path.removeprefix(collection.guards.folder + "/"))
    return sorted({set_of(id)[0] for id in ids} - {""})


def copy_of(collection: Collection, name: str) -> dict[str, str]:
    """The paths of a set's guards and lessons here, by their paths in the set."""
    paths = {}
    for kind, shelf in (("guards", collection.guards), ("lessons", collection.lessons)):
        for id, path in shelf.paths.items():
            if is_below(id, f"sets/{name}"):
                inner = path.removeprefix(f"{shelf.folder}/sets/{name}/")
                paths[f"{kind}/{inner}"] = path
    return paths


def digest(content: bytes) -> str:
    """A hash of the data, so that a formatter does not change it. It uses no schema, as pins outlive releases."""
    from lessonguard.rules.yaml_reader import YamlReader, decode  # slow to import

    try:
        data = YamlReader("", decode("", content)).data
    except BadFileError:
        return _byte_digest(content)
    for key in _SWITCHES:
        if isinstance(data, dict) and isinstance(data.get(key), str):
            data[key] = schema.coerce(data[key], {"type": "boolean"})
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _byte_digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def read_pin(collection: Collection, name: str) -> Pin:
    path = pin_path(collection, name)
    try:
        data = json.loads(collection.tree.read(path) or b"")
        if not any(schema.problems("pin", data)):
            return Pin(**{"version": 1, **data})
    except ValueError:
        pass
    remedy = f"Restore it from git, or run `lessonguard sets remove {name}`. If it is newer, upgrade lessonguard."
    raise BadFileError([Finding(path, 1, "pin", f"The pin of the set {name} is missing or cannot be read.", remedy)])


def check_set(collection: Collection, name: str) -> Iterator[Finding]:
    try:
        pin = read_pin(collection, name)
    except BadFileError as error:
        yield from error.findings
        return
    copy = copy_of(collection, name)
    remedy = "Restore it from git. A copy is not edited: override it under `sets` in the settings, or change the set."
    for inner in sorted({*pin.files, *copy}):
        if inner not in copy:
            yield Finding(pin_path(collection, name), 1, "pin", f"{inner} of the set {name} is missing.", remedy)
        elif not _is_as_pinned(collection, name, pin, inner, copy[inner]):
            yield Finding(copy[inner], 1, "pin", f"This file is not what the pin of the set {name} says.", remedy)


def _is_as_pinned(collection: Collection, name: str, pin: Pin, inner: str, path: str) -> bool:
    try:
        content = collection.tree.read(path) or b""
    except TooLargeError:
        return False
    if pin.version > 1:
        return digest(content) == pin.files.get(inner)
    if _byte_digest(content) == pin.files.get(inner):
        return True
    # The bytes that were pinned are in the commit that brought the pin.
    for tree in collection.tree.earlier(pin_path(collection, name)):
        original = tree.read(path) or b""
        if _byte_digest(original) == pin.files.get(inner):
            return digest(original) == digest(content)
    return False


def check_overrides(collection: Collection) -> Iterator[Finding]:
    """Overrides that have no effect. They fail nothing, as an update may take a guard away."""
    settings = collection.settings
    names = set_names(collection)
    for name in settings.overridden_sets:
        if name not in names:
            yield settings.finding(("sets", name), "inert", f"There is no set {name}.", "Correct the name.", "notice")
            continue
        for key in ("disable", "paths", "actions", "unless"):
            for id in settings.for_set(name).get(key, []):
                if problem := why_inert(collection, name, key, id):
                    yield settings.finding(("sets", name, key), "inert", problem, "Correct or remove it.", "notice")


def why_inert(collection: Collection, name: str, key: str, id: str) -> str | None:
    full_id = id
    if not set_of(id)[0]:  # an override may leave out the set's prefix
        full_id = f"sets/{name}/{id}"
    file = collection.guards.readable(full_id)
    if not file:
        return f"The set {name} has no guard {id}."
    if key == "paths" and file.tools == [BASH]:
        return f"{id} is a Bash guard, which has no paths. `unless` can narrow it."
    if key == "unless":
        return _unless_fault(file, collection.settings)
    return None


def _unless_fault(file: GuardFile, settings: Settings) -> str | None:
    if finding := check_regex(file, "unless", widened_unless(file, settings) or ""):
        return f"{file.id}: {finding.message}"
    for condition in make_guard(file, settings=settings).conditions:
        if condition.field == "unless":
            return condition.misfit(file.tools)
    return None
