"""What an importer hands over."""

import codecs
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lessonguard.errors import WrongCallError
from lessonguard.event import Event
from lessonguard.importers.scopes import Scope
from lessonguard.rules.sizes import MB, TooLargeError, read_whole

Fields = dict[str, Any]


@dataclass
class Imported:
    """One rule or lesson, of another tool or of an instruction file."""

    name: str  # gives the id
    identity: str = ""  # tells two items of one name apart, and recognises one that was imported before
    lesson: Fields = field(default_factory=dict)  # empty for an item that is left out
    guards: list[Fields] = field(default_factory=list)  # ways to write its guard, best first
    notes: list[str] = field(default_factory=list)  # for the review card
    reason: str = ""  # why it is left out, or has no guard
    original: Callable[[Event], bool] | None = None  # whether the other tool's rule fires on a call
    private: bool = False  # personal text, to be seen before it is pushed
    text: str = ""  # a rule's own words
    scope: Scope = field(default_factory=Scope)
    origin: Fields = field(default_factory=dict)  # the provenance, if a model wrote the guard

    @property
    def digest(self) -> str:
        """The same words in another folder are another rule."""
        identity = self.identity
        if self.scope:
            identity += f"\n{self.scope.describe()}"
        return hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:8]


Importer = Callable[[Path], list[Imported]]


class UnusableError(Exception):
    """One item cannot be imported. The others go on."""


def read_text(file: Path, limit: int = MB) -> str:
    try:
        data = read_whole(file, limit)
    except TooLargeError:
        remedy = "Check the path and the kind of import, or import it in parts."
        raise WrongCallError(f"{file} is larger than {limit // MB} MB, so it was not read. {remedy}") from None
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    text = data.decode(encoding, "replace").replace("\r\n", "\n")
    if "\0" in text:
        raise WrongCallError(f"{file} is not a text file. Check the path, and the kind of import.")
    return text
