"""What the two kinds of hook file have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from lessonguard.agents.record import Agent, Entry
from lessonguard.errors import UserError
from lessonguard.rules.sizes import read_whole
from lessonguard.setup import written


@dataclass(frozen=True)
class Gap:
    """Something that `install` asks to see, and that a hook file does not."""

    text: str  # it holds none of the file's text
    phase: str
    tools: tuple[str, ...] = ()  # none if the whole of an event that names none is missing


class HookFile(ABC):
    def __init__(self, agent: Agent, root: Path, scope: str) -> None:
        self.agent = agent
        self.scope = scope
        self.path = agent.hook_file(root, scope)
        self.content = read_if_there(self.path)
        # The URL to install from. One that is there stays, so that teammates do not rewrite each other's.
        self.source = written.source_in(self.content or b"")

    @property
    @abstractmethod
    def is_installed(self) -> bool: ...

    @property
    @abstractmethod
    def is_edited(self) -> bool:
        """Whether a person has changed our part of the file."""

    @abstractmethod
    def entries(self) -> list[Entry]: ...

    @abstractmethod
    def gaps(self) -> list[Gap]: ...

    @abstractmethod
    def with_entries(self, source: str) -> bytes | None:
        """The content once our entries are in it. `source` is the URL that a teammate is told to install from."""

    @abstractmethod
    def without_entries(self) -> bytes | None:
        """None where nothing is left of the file."""


def read_if_there(path: Path) -> bytes | None:
    try:
        return read_whole(path)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}. Put that right, then run this again.") from None
