"""A team's settings, in .lessonguard.yaml."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lessonguard.match.guard import WARN
from lessonguard.rules.documents import Document, without_empty
from lessonguard.rules.findings import BadFileError

DEFAULT_MAX_OPEN = 10


class SetOverrides(NamedTuple):
    """What a team's settings change about a shared set."""

    max_action: str | None  # None until the team has chosen
    disable: Sequence[str]
    paths: Mapping[str, Sequence[str]]  # by guard id, as are the next two
    actions: Mapping[str, str]
    unless: Mapping[str, str]

    @property
    def cap(self) -> str:
        """The strongest action that the set's guards may take."""
        return self.max_action or WARN


class Settings(Document):
    kind = "settings"
    PATH = ".lessonguard.yaml"

    def __init__(self, id: str = "", path: str = PATH, content: bytes = b"") -> None:
        super().__init__(id, path, content)
        if not self.has_usable_root:
            message = "`root` must be a folder inside the repository."
            raise BadFileError([self.finding(("root",), "schema", message, "Use a path such as .lessonguard.")])

    def _check_schema(self) -> None:
        if self.data != {}:  # every setting is optional, and the validator is slow to import
            super()._check_schema()

    @property
    def root(self) -> str:
        root = posixpath.normpath(str(self.data.get("root", ".")).replace("\\", "/"))
        if root == ".":
            return ""
        return root

    @property
    def has_usable_root(self) -> bool:
        return not re.search(r"^(/|~|\.\.(/|$)|\w:)|(^|/)\.git(/|$)", self.root, re.IGNORECASE)

    @property
    def max_open(self) -> int:
        return int(self.data.get("max_open", DEFAULT_MAX_OPEN))

    @property
    def model(self) -> str:
        return str(self.data.get("model", "builtin"))

    @property
    def language(self) -> str:
        return str(self.data.get("language", "English"))

    @property
    def overridden_sets(self) -> list[str]:
        return list(self.data.get("sets", {}))

    def overrides(self, name: str) -> SetOverrides:
        written = self.for_set(name)
        return SetOverrides(
            max_action=written.get("max_action"),
            disable=written.get("disable", []),
            paths=written.get("paths", {}),
            actions=written.get("actions", {}),
            unless=written.get("unless", {}),
        )

    def for_set(self, name: str) -> dict[str, Any]:
        """A set's overrides as they are written, to compare or rewrite. To read one, use `overrides`."""
        return dict(self.data.get("sets", {}).get(name, {}))

    def overriding(self, name: str, **overrides: Any) -> "Settings":
        """A copy with some overrides of a set changed. An override that is empty is removed."""
        sets = dict(self.data.get("sets", {}))
        sets[name] = without_empty(self.for_set(name) | overrides)
        return self.changed(sets=without_empty(sets) or None)
