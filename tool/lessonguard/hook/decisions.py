"""What was decided before a call, for the hook run that follows it. By then the call has changed the facts."""

from lessonguard import quickjson
from lessonguard.event import Event
from lessonguard.memory import SavedMemory, short_name
from lessonguard.quickos import make_folder, os

_SLOTS = 64  # more than run at once, and few enough to keep the memory bounded


class Decisions:
    def __init__(self, memory: SavedMemory, subagent: str, event: Event) -> None:
        self.directory: str | None = None  # where the call started: after a `cd`, the agent reports another
        self.holds: dict[str, bool] = {}  # by guard: whether its conditions held
        self._call = short_name(repr([subagent, event.tool, event.path, event.text, event.old]))
        self._path = f"{memory.folder}/decided-{int(self._call, 16) % _SLOTS}"

    def load(self) -> None:
        try:
            with open(self._path, "rb") as file:
                saved = quickjson.loads(file.read())
        except (OSError, ValueError):  # nothing was decided, so the facts count as they are now
            return
        if saved["call"] == self._call:
            self.directory = saved["directory"]
            self.holds = saved["holds"]

    def save(self) -> None:
        make_folder(os.path.dirname(self._path), 0o700)
        with open(self._path, "w") as file:
            file.write(quickjson.dumps({"call": self._call, "directory": self.directory, "holds": self.holds}))
