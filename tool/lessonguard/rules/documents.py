"""Lessons and guards. Each is a document: a YAML file that fits its schema."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from lessonguard.event import Event
from lessonguard.rules import schema
from lessonguard.rules.findings import BadFileError, Finding, Keys
from lessonguard.rules.formats import version_for
from lessonguard.rules.scenes import EXAMPLE_FIELDS, fault_in, read_scene, scene_of
from lessonguard.rules.team_rule import Rule

FORMAT = 2
HISTORY = "history"  # the `source` of a lesson that was mined from transcripts


class Accuracy(NamedTuple):
    """How many of a guard's fires a person judged, and how many of those were right."""

    judged: int
    right: int


class Provenance(NamedTuple):
    """Who or what proposed a guard."""

    proposer: str | None
    model: str | None
    prompt_version: int | None
    date: str | None
    notes: Sequence[str]


class Document:
    """The YAML modules are imported where they are used, as many commands open no document."""

    kind: ClassVar[str]

    def __init__(self, id: str, path: str, content: bytes) -> None:
        from lessonguard.rules.yaml_reader import YamlReader, decode

        self.id = id
        self.path = path
        self.text = decode(path, content)
        reader = YamlReader(path, self.text)
        self._lines = reader.lines
        self.data: dict[str, Any] = schema.coerce(reader.data or {}, schema.load_schema(self.kind))
        self._check_version()  # first, as a newer format may have fields that our schema refuses
        self._check_schema()

    def _check_version(self) -> None:
        if not isinstance(self.data, dict):
            return
        version = self.data.get("version")
        if isinstance(version, int) and version > FORMAT:
            message = f"The file has format version {version}, so it is skipped."
            raise BadFileError([self.finding(("version",), "newer", message, "Upgrade lessonguard.", "notice")])

    def _check_schema(self) -> None:
        findings = []
        for keys, message, remedy in schema.problems(self.kind, self.data):
            findings.append(self.finding(keys, "schema", message, remedy))
        if not findings:
            findings = self._faults_in_scenes()
        if findings:
            raise BadFileError(findings)

    def _faults_in_scenes(self) -> list[Finding]:
        findings = []
        for field in EXAMPLE_FIELDS:
            for at, scene in enumerate(self.data.get(field, [])):
                if fault := fault_in(scene):
                    findings.append(self.finding((field, at), "schema", fault))
        return findings

    @classmethod
    def create(cls, id: str, path: str, fields: dict[str, Any]) -> Self:
        """A new file, with its fields in the schema's order. It is read back, so what is checked is what is saved."""
        from lessonguard.rules.yaml_writer import dump

        fields = with_scenes(fields)
        fields = fields | version_for(cls.kind, fields)
        ordered = {}
        for key in [*schema.load_schema(cls.kind)["properties"], *fields]:  # unknown fields come last
            if fields.get(key) not in (None, "", []):
                ordered[key] = fields[key]
        return cls(id, path, dump(ordered).encode())

    def changed(self, **fields: Any) -> Self:
        """A copy with some fields set, or removed by None. Comments stay."""
        from lessonguard.rules.yaml_writer import set_field

        text = self.text
        fields = with_scenes(fields)
        for key, value in (fields | version_for(self.kind, self.data | fields)).items():
            if self.data.get(key) != value:
                text = set_field(text, key, value)
        return type(self)(self.id, self.path, text.encode())

    @property
    def content(self) -> bytes:
        return self.text.encode()

    @property
    def digest(self) -> str:
        """A hash of the data, so that reformatting the file does not change it."""
        return hashlib.sha256(json.dumps(self.data, sort_keys=True).encode()).hexdigest()[:16]

    def finding(self, keys: Keys, code: str, message: str, remedy: str = "", level: str = "error") -> Finding:
        """A finding at the line of the value that `keys` lead to, or else of the nearest value that holds it."""
        while keys and keys not in self._lines:
            keys = keys[:-1]
        return Finding(self.path, self._lines.get(keys, 1), code, message, remedy, level)

    def examples(self, field: str) -> list[Event]:
        return [read_scene(scene) for scene in self.data.get(field, [])]

    @property
    def tools(self) -> list[str]:
        return tools_in(self.data)


class Lesson(Document):
    kind = "lesson"

    @property
    def title(self) -> str:
        return str(self.data["title"])

    @property
    def error(self) -> str:
        return str(self.data.get("error", ""))

    @property
    def root_cause(self) -> str:
        return str(self.data.get("root_cause", ""))

    @property
    def fix(self) -> str:
        return str(self.data.get("fix", ""))

    @property
    def notes(self) -> str:
        return str(self.data.get("notes", ""))

    @property
    def irreversible(self) -> bool:
        return bool(self.data.get("irreversible"))

    @property
    def count(self) -> int:
        return int(self.data.get("count", 1))

    @property
    def conversations(self) -> int:
        """In how many conversations the mistake was seen, or 0 if nobody counted."""
        return int(self.data.get("conversations", 0))

    @property
    def is_from_history(self) -> bool:
        return self.data.get("source") == HISTORY

    @property
    def is_team_rule(self) -> bool:
        """Whether people laid it down, as a `rule` or in their instruction files."""
        is_instruction = str(self.data.get("source")).startswith("instructions ")
        return is_instruction or (self.rule is not None and not self.is_from_history)

    @property
    def archived(self) -> bool:
        return self.data.get("status") == "archived"

    @property
    def rule(self) -> Rule | None:
        if not self.data.get("rule"):
            return None
        return Rule.from_data(self.data["rule"])

    @property
    def failure_shaped(self) -> bool:
        """Whether it says enough to get a guard. Any other lesson is a note."""
        return bool(self.rule or (self.error and (self.fix or self.root_cause)))


class GuardFile(Document):
    kind = "guard"

    @property
    def message(self) -> str:
        return str(self.data["message"])

    @property
    def routine_waiver(self) -> str:
        return str(self.data.get("routine_waiver", ""))

    @property
    def is_scanned(self) -> bool:
        return bool(self.data.get("scan", True))

    @property
    def action(self) -> str:
        return str(self.data.get("action", "warn"))

    @property
    def enabled(self) -> bool:
        return bool(self.data.get("enabled", True))

    @property
    def accuracy(self) -> Accuracy | None:
        written = self.data.get("accuracy")
        if not written:
            return None
        return Accuracy(written["judged"], written["right"])

    @property
    def provenance(self) -> Provenance:
        written = self.data.get("provenance", {})
        return Provenance(
            proposer=written.get("proposer"),
            model=written.get("model"),
            prompt_version=written.get("prompt_version"),
            date=written.get("date"),
            notes=written.get("notes", []),
        )


def tools_in(fields: dict[str, Any]) -> list[str]:
    """`tool` is one name or a list of them."""
    tool = fields.get("tool", "Bash")
    if isinstance(tool, str):
        return [tool]
    return list(dict.fromkeys(tool))


def without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def with_scenes(fields: dict[str, Any]) -> dict[str, Any]:
    """A copy of the fields in which each example that was given as an event is written as a scene."""
    plain = dict(fields)
    for name in EXAMPLE_FIELDS:
        if isinstance(fields.get(name), list):
            plain[name] = [_as_written(example) for example in fields[name]]
    return plain


def _as_written(example: Any) -> Any:
    if isinstance(example, Event):
        return scene_of(example)
    return example
