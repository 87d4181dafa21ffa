"""One rule of an instruction file, with the title and the message of its guard."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from lessonguard.importers.base import Fields, UnusableError
from lessonguard.importers.wording import MAX_TITLE
from lessonguard.propose.builtin import DeclinedError
from lessonguard.propose.message import MAX_MESSAGE
from lessonguard.propose.rules.calls import Calls
from lessonguard.propose.rules.guards import guard_fields
from lessonguard.rules.team_rule import Rule
from lessonguard.text.printing import shorten


@dataclass(frozen=True)
class FoundRule:
    """It has a `reason`, or else a `lesson` and a `guard`. A sentence that needs several guards gives several."""

    text: str  # as written, without markup
    title: str
    lesson: Fields = field(default_factory=dict)
    guard: Fields = field(default_factory=dict)  # ready for the gate
    reason: str = ""  # why it has no guard


@dataclass(frozen=True)
class Guarded:
    """A guard and its lesson, before they have any wording."""

    guard: Fields
    lesson: Fields  # its `rule`, or its `wrong` inputs
    label: str = ""  # tells it from the other guards of its sentence

    @classmethod
    def of(cls, rule: Rule, calls: Calls | None = None, label: str = "") -> "Guarded":
        return cls(guard_fields(rule, calls), {"rule": rule.data}, label)


def rules_of(
    sentence: str, advice: list[str], make_guards: Callable[[], list[Guarded]], label: str = ""
) -> Iterator[FoundRule]:
    """One rule for each guard, or one with the reason why `make_guards` declined."""
    text = " ".join([sentence, *advice])
    try:
        made = make_guards()
    except (UnusableError, DeclinedError) as error:
        yield FoundRule(text, _title(sentence, label), reason=str(error))
        return
    for guarded in made:
        title = _title(sentence, label)
        if len(made) > 1:
            title = _title(sentence, guarded.label or label)
        message = _message(sentence, advice, guarded)
        lesson = {"title": title, "error": f"This goes against the project's instructions: {sentence}", "fix": message}
        yield FoundRule(text, title, lesson | guarded.lesson, guarded.guard | {"message": message})


def _title(sentence: str, label: str) -> str:
    title = sentence.rstrip(".:!")
    if label:
        title = f"{label}: {title}"
    return shorten(title, MAX_TITLE)


def _message(sentence: str, advice: list[str], guarded: Guarded) -> str:
    """Where the rule and its advice do not both fit, the advice keeps its room."""
    needed = guarded.lesson.get("rule", {}).get("needs", "")
    if needed not in sentence:
        advice = [f"Run `{needed}`."]
    ending = shorten(" ".join(advice), MAX_MESSAGE * 2 // 3)
    if not ending:
        return shorten(sentence, MAX_MESSAGE)
    if not sentence.endswith((".", "!", ":")):
        sentence += "."
    return f"{shorten(sentence, MAX_MESSAGE - len(ending) - 1)} {ending}"
