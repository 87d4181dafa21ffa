"""The pin of a shared set: where its copy came from, and the hash of each file."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from lessonguard.rules import schema
from lessonguard.rules.collection import Collection
from lessonguard.rules.findings import BadFileError, Finding
from lessonguard.rules.ids import set_of
from lessonguard.rules.trees import is_below

PIN_FILE = "pin.json"


@dataclass(frozen=True)
class Pin:
    url: str
    commit: str = ""
    rev: str = ""
    folders: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    version: int = 1

    @property
    def content(self) -> bytes:
        return (json.dumps({key: value for key, value in asdict(self).items() if value}, indent=2) + "\n").encode()


def pin_path(collection: Collection, name: str) -> str:
    return f"{collection.guards.folder}/sets/{name}/{PIN_FILE}"


def set_names(collection: Collection) -> list[str]:
    folder = collection.guards.folder + "/"
    pinned = [path.removeprefix(folder) for path in collection.guards.versions if path.endswith(PIN_FILE)]
    return sorted({set_of(id)[0] for id in [*collection.guards, *collection.lessons, *pinned]} - {""})


def copy_of(collection: Collection, name: str) -> dict[str, str]:
    """The paths of a set's guards and lessons here, by their paths in the set."""
    return {
        f"{kind}/{path.removeprefix(f'{shelf.folder}/sets/{name}/')}": path
        for kind, shelf in (("guards", collection.guards), ("lessons", collection.lessons))
        for id, path in shelf.paths.items()
        if is_below(id, f"sets/{name}")
    }


def digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def read_pin(collection: Collection, name: str) -> Pin:
    path = pin_path(collection, name)
    try:
        data = json.loads(collection.tree.read(path) or b"")
        if not any(schema.problems("pin", data)):
            return Pin(**data)
    except ValueError:
        pass
    remedy = f"Restore it from git, or run `lessonguard sets remove {name}`. If it is newer, upgrade lessonguard."
    raise BadFileError([Finding(path, 1, "pin", f"The pin of the set {name} is missing or cannot be read.", remedy)])


def check_set(collection: Collection, name: str) -> Iterator[Finding]:
    try:
        pinned, copy = read_pin(collection, name).files, copy_of(collection, name)
    except BadFileError as error:
        yield from error.findings
        return
    remedy = "Restore it from git. A copy is not edited: override it under `sets` in the settings, or change the set."
    for inner in sorted({*pinned, *copy}):
        if inner not in copy:
            yield Finding(pin_path(collection, name), 1, "pin", f"{inner} of the set {name} is missing.", remedy)
        elif digest(collection.tree.read(copy[inner]) or b"") != pinned.get(inner):
            yield Finding(copy[inner], 1, "pin", f"This file is not what the pin of the set {name} says.", remedy)


def check_overrides(collection: Collection) -> Iterator[Finding]:
    """Overrides that have no effect. They fail nothing, as an update may take a guard away."""
    settings, names = collection.settings, set_names(collection)
    for name, overrides in settings.data.get("sets", {}).items():
        if name not in names:
            yield settings.finding(("sets", name), "inert", f"There is no set {name}.", "Correct the name.", "notice")
            continue
        for key, id in [(kind, id) for kind in ("disable", "paths") for id in overrides.get(kind, [])]:
            guard = collection.guards.readable(id if set_of(id)[0] else f"sets/{name}/{id}")
            if not guard or (key == "paths" and guard.tools == ["Bash"]):
                problem = (
                    f"{id} is a Bash guard, which has no paths." if guard else f"The set {name} has no guard {id}."
                )
                yield settings.finding(("sets", name, key), "inert", problem, "Correct or remove it.", "notice")
