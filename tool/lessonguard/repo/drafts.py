"""Drafts: what was learned from history and waits for the person. They are on no branch and in no checkout."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lessonguard.errors import UserError
from lessonguard.repo.proposals import find_all
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.ids import checked_id, is_id
from lessonguard.rules.trees import write_file
from lessonguard.system import try_lock
from lessonguard.text.masking import mask

MAX_DRAFTS = 40


@dataclass(frozen=True)
class Draft:
    id: str
    lesson: Lesson
    guard: GuardFile | None  # None while the lesson waits for a fix

    @property
    def weight(self) -> tuple[int, int]:
        """How often the mistake was seen: in how many conversations, and how many times."""
        return self.lesson.conversations or 1, self.lesson.count


@dataclass(frozen=True)
class _Stored:
    draft: Draft
    is_edited: bool


class Drafts:
    """One file for each, which holds both documents, so that they change together."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.folder = repo.state / "drafts"

    def all(self) -> list[Draft]:
        """Those whose mistake was seen most often come first."""
        drafts = []
        for id in self._ids():
            if draft := self.get(id):
                drafts.append(draft)
        return sorted(drafts, key=lambda draft: draft.weight, reverse=True)

    def waiting(self) -> list[Draft]:
        """The drafts whose id no lesson, guard or proposal has taken since."""
        drafts = self.all()
        if not drafts:
            return []
        taken = self.taken_ids()
        return [draft for draft in drafts if draft.id not in taken]

    def taken_ids(self) -> set[str]:
        taken = {id for id, proposal in find_all(self.repo).items() if proposal.is_pending}
        for place in (self.repo.working, self.repo.at(self.repo.trunk.commit)):
            taken.update(place.lessons, place.guards)
        return taken

    def get(self, id: str) -> Draft | None:
        stored = self._read(id)
        if not stored or self.is_dismissed(id):
            return None
        return stored.draft

    def damaged(self) -> list[Path]:
        return [self._file(id) for id in self._ids() if not self._read(id)]

    def irreplaceable(self) -> list[Path]:
        """The files that learning could not write again. A damaged one may hold an edit."""
        return [self._file(id) for id in self._ids() if self.is_edited(id)] + self.damaged()

    def save(self, draft: Draft) -> None:
        """Keep the person's version. Learning leaves it alone from now on."""
        with self._locked():
            self._write(draft, is_edited=True)

    def offer(self, draft: Draft) -> bool:
        """Keep what was learned, unless the person has edited or dismissed that draft."""
        with self._locked():
            if self.is_dismissed(draft.id) or self.is_edited(draft.id):
                return False
            self._write(draft, is_edited=False)
        return True

    def is_edited(self, id: str) -> bool:
        stored = self._read(id)
        return stored is not None and stored.is_edited

    def remove(self, id: str) -> None:
        self._file(id).unlink(missing_ok=True)

    def dismiss(self, id: str, reason: str) -> None:
        """Only the id and the reason stay, in this clone."""
        with self._locked():
            _write_private(self._file(id, ".dismissed"), mask(reason))
            self.remove(id)

    def is_dismissed(self, id: str) -> bool:
        return is_id(id) and self._file(id, ".dismissed").exists()

    def unannounced(self) -> list[str]:
        """The ids of those that the person has not heard of."""
        try:
            heard = (self.folder / "announced").read_text(errors="replace").split()
        except OSError:
            heard = []
        return [id for id in self._ids() if id not in heard]

    def note_announced(self, ids: list[str]) -> None:
        if ids:
            with self._locked(), (self.folder / "announced").open("a") as file:
                print(*ids, sep="\n", file=file)

    def _ids(self) -> list[str]:
        ids = [file.stem.replace("+", "/") for file in sorted(self.folder.glob("*.json"))]
        return [id for id in ids if is_id(id)]

    def _file(self, id: str, ending: str = ".json") -> Path:
        return self.folder / (checked_id(id).replace("/", "+") + ending)

    def _read(self, id: str) -> _Stored | None:
        """None for one that is missing or damaged."""
        try:
            data = json.loads(self._file(id).read_bytes())
            lesson = Lesson(id, data["lesson"]["path"], data["lesson"]["text"].encode())
            guard = None
            if data["guard"]:
                guard = GuardFile(id, data["guard"]["path"], data["guard"]["text"].encode())
            return _Stored(Draft(id, lesson, guard), bool(data["edited"]))
        except (OSError, UserError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None

    def _write(self, draft: Draft, is_edited: bool) -> None:
        lesson = {"path": draft.lesson.path, "text": draft.lesson.text}
        guard = None
        if draft.guard:
            guard = {"path": draft.guard.path, "text": draft.guard.text}
        _write_private(self._file(draft.id), json.dumps({"lesson": lesson, "guard": guard, "edited": is_edited}))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """One writer at a time, as learning may run in the background while the person edits."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.folder / "lock").open("a") as file:
            while not try_lock(file.fileno()):
                time.sleep(0.01)
            yield


def _write_private(file: Path, text: str) -> None:
    """Write a file that only its owner can read. Until its mode is set, that of the folder keeps others out."""
    write_file(file, text.encode(errors="replace"))
    file.chmod(0o600)
