"""The kinds of condition that a guard can have. Each is one module, imported only for a guard that uses it."""

from lessonguard.prefilter import ANYTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from lessonguard.match.subject import Target
    from lessonguard.prefilter import Alternatives

    Fields = Mapping[str, Any]

# By its field in a guard's file: the module and the class. They are tested in this order, so that a fact is read only
# once all that is cheaper has held.
KINDS = {
    "paths": ("paths", "Paths"),
    "only_paths": ("paths", "OnlyPaths"),
    "pattern": ("pattern", "Pattern"),
    "unless": ("unless", "Unless"),
    "output": ("output", "Output"),
    "when.os": ("machine", "System"),
    "when.shell": ("machine", "Shell"),
    "when.directory": ("directory", "Directory"),
    "needs": ("needs", "Needs"),
    "removes": ("removes", "Removes"),
    "when.exists": ("exists", "Exists"),
    "when.header": ("header", "Header"),
    "when.branch": ("branch", "Branch"),
    "when.dirty": ("unsaved", "Dirty"),
    "when.touches": ("unsaved", "Touches"),
}
# Fields that are no condition, but say how conditions are read.
OPTIONS = ("scope", "case_sensitive")
# The top-level fields of a guard's file that say when it fires.
MATCHING_FIELDS = tuple(dict.fromkeys(field.partition(".")[0] for field in (*KINDS, *OPTIONS)))


class Condition:
    """Something that must hold for a guard to fire."""

    looks_at = ""  # where its words are looked for, if not in the call: "output" or "top"
    is_about_one_command = True  # else a guard that has only such conditions spares the shell parser

    def __init__(self, field: str, value: "Any", guard: "Fields") -> None:
        """Read the value of `field`, which has passed the schema. `guard` has the other fields."""
        self.field = field

    def holds(self, target: "Target") -> bool:
        raise NotImplementedError

    def describe(self) -> str:
        """For a card: a clause that can follow "It fires when"."""
        raise NotImplementedError

    def words(self) -> "Alternatives":
        """What an event must contain for this to hold, so that the prefilter can rule the others out."""
        return ANYTHING

    def regexes(self) -> dict[str, str]:
        """By field. The gate checks each."""
        return {}

    def globs(self) -> list[str]:
        """The gate checks each."""
        return []

    def prepare(self, tools: "Sequence[str]") -> None:
        """Ask for each prepared result that `holds` needs, so that the index can carry it."""

    def misfit(self, tools: "Sequence[str]") -> str | None:
        """Why this has no effect, or can never hold, in a guard for these tools."""
        return None

    def lookouts(self) -> "dict[str, tuple[list[str], Fields]]":
        """What earlier calls must leave in the memory for it: by mark, the tools and the fields of a guard."""
        return {}

    def is_volatile(self, tools: "Sequence[str]") -> bool:
        """Whether it reads a fact that a call can change, and so has to be decided before the call."""
        return False


def matching_fields(guard: "Fields") -> "dict[str, Any]":
    flat = dict(guard)
    for name, value in guard.get("when", {}).items():
        flat[f"when.{name}"] = value
    return {field: flat[field] for field in (*KINDS, *OPTIONS) if field in flat}


def read_conditions(guard: "Fields") -> list[Condition]:
    conditions: list[Condition] = []
    for field, (module, name) in KINDS.items():
        if field in guard:
            kind = getattr(__import__(f"{__name__}.{module}", fromlist=[name]), name)
            conditions.append(kind(field, guard[field], guard))
    return conditions
