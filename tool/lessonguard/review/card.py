"""The card: all that a reviewer needs to judge one guard. Every printer shows this same content."""

from dataclasses import dataclass, field
from typing import Any

from lessonguard.event import STOP
from lessonguard.match.guard import ASK
from lessonguard.review.sentence import fires_when
from lessonguard.rules.documents import Accuracy, Provenance, without_empty
from lessonguard.rules.entries import own_action
from lessonguard.rules.gate import Evidence, Trial
from lessonguard.rules.ids import set_of
from lessonguard.rules.scenes import describe, describe_call, scene_of, surroundings
from lessonguard.text.masking import mask, mask_all
from lessonguard.text.messages import fenced, handle_line
from lessonguard.text.printing import count

# The heading under which each field's examples stand, in the card's order.
_HEADINGS = {
    "wrong": "Must fire",
    "should_match": "Must fire",
    "right": "Must stay silent",
    "should_not_match": "Must stay silent",
    "known_misses": "Known misses",
}


@dataclass(frozen=True)
class Example:
    """An executed example. `before`, `matched` and `after` together are its call."""

    before: str
    matched: str
    after: str
    fired: bool
    holds: bool
    seen: str = ""  # what matched, where that is not in the text as typed
    surroundings: tuple[str, ...] = ()
    printed: str = ""  # the line of its output that matched

    @property
    def text(self) -> str:
        return self.before + self.matched + self.after

    @classmethod
    def of(cls, trial: Trial) -> "Example":
        text = mask(describe_call(trial.example))
        details = tuple(map(mask, surroundings(trial.example)))
        matched = _matched_text(trial, text)
        printed = _printed_text(trial, details)
        if matched and matched in text:
            before, _, after = text.rpartition(matched)
            return cls(before, matched, after, True, trial.holds, "", details, printed)
        return cls(text, "", "", bool(trial.hit), trial.holds, matched, details, printed)

    @property
    def outcome(self) -> str:
        return "fires" if self.fired else "silent"


def _matched_text(trial: Trial, masked_call: str) -> str:
    hit = trial.hit
    if not hit or not (hit.regex or hit.path):
        return ""
    matched = mask(hit.text.strip())
    has_secret = masked_call != describe_call(trial.example)
    if has_secret and matched not in masked_call:  # it may be a piece of that secret, too short to be recognised
        return ""
    return matched


def _printed_text(trial: Trial, masked_details: tuple[str, ...]) -> str:
    """Only if the masked output has it too, as it may otherwise be a piece of a secret."""
    if not trial.hit:
        return ""
    printed = mask(trial.hit.printed.strip())
    if any(printed in detail for detail in masked_details):
        return printed
    return ""


@dataclass
class Card:
    evidence: Evidence
    action: str  # after a shared set's cap
    only_paths: list[str]  # a shared set's override
    unless: str | None  # a shared set's override, together with the guard's own
    is_proposed: bool
    history: str = ""  # what replaying past calls gave, in counts
    samples: list[str] = field(default_factory=list)  # from this user's history: never pushed

    @property
    def id(self) -> str:
        return self.evidence.file.id

    @property
    def title(self) -> str:
        if self.evidence.lesson:
            return mask(self.evidence.lesson.title)
        return self.id

    @property
    def lesson(self) -> dict[str, str]:
        lesson = self.evidence.lesson
        if not lesson:
            return {}
        shown = {}
        for label, text in (("Error", lesson.error), ("Cause", lesson.root_cause), ("Fix", lesson.fix)):
            if text:
                shown[label] = mask(text.strip())
        return shown

    @property
    def warning(self) -> str:
        """Exactly what the agent gets."""
        if self.evidence.file.tools == [STOP]:
            return self._message("stop")
        return self._message(self.action)

    @property
    def messages(self) -> dict[str, str]:
        """By heading: each text that the hook can send for this guard."""
        messages = {"The agent gets": self.warning}
        tools = self.evidence.file.tools
        if STOP in tools and tools != [STOP]:
            messages["At the end of its turn it gets"] = self._message("stop")
        if self.action == ASK:
            messages["Where the client can ask, the person gets this instead"] = self._message("prompt")
        return messages

    def _message(self, kind: str) -> str:
        return fenced(kind, [handle_line(self.id, self.evidence.file.message)])

    @property
    def fires_when(self) -> str:
        fields = dict(self.evidence.file.data)
        if self.only_paths:
            fields["only_paths"] = self.only_paths
        if self.unless:
            fields["unless"] = self.unless
        return fires_when(self.evidence.file.tools, fields)

    @property
    def matching(self) -> dict[str, str]:
        shown = {"Fires when": self.fires_when, "Action": self.action}
        if not self.evidence.file.is_scanned:
            shown["Scan"] = "It is not applied to commits."
        return shown

    @property
    def examples(self) -> dict[str, list[Example]]:
        """By heading. An example that the lesson and the guard share comes once."""
        sections: dict[str, list[Example]] = {}
        for name, heading in _HEADINGS.items():
            for trial in self.evidence.trials:
                if trial.field != name:
                    continue
                section = sections.setdefault(heading, [])
                example = Example.of(trial)
                if example not in section:
                    section.append(example)
        return sections

    @property
    def routine_hits(self) -> list[str]:
        return [describe(hit) for hit in self.evidence.routine_hits]

    @property
    def should_pause(self) -> bool:
        lesson = self.evidence.lesson
        set_name, _ = set_of(self.id)
        return bool(lesson and lesson.irreversible and self.action == "warn" and not set_name)

    @property
    def advice(self) -> str:
        own = own_action(self.evidence.file, self.evidence.lesson)
        if self.action != own:
            name, _ = set_of(self.id)
            remedy = f"`lessonguard accept sets/{name} --action {own}`, or sets.{name}.max_action in the settings"
            return f"In its set this guard has the action {own}. Allow that with {remedy}."
        if not self.should_pause:
            return ""
        reason = "This mistake cannot be undone, and a warning arrives after the call has run."
        if self.is_proposed:
            return f"{reason} Recommended: lessonguard accept {self.id} --action pause"
        return f"{reason} Recommended: lessonguard promote {self.id} pause"

    @property
    def remarks(self) -> dict[str, str]:
        file = self.evidence.file
        remarks = {
            "Routine": _routine_text(self.evidence),
            "Waiver": file.routine_waiver,
            "History": self.history,
            "Accuracy": _accuracy_text(file.accuracy),
            "Proposed by": _proposer_text(file.provenance),
            "Notes": " ".join(file.provenance.notes),
            "Advice": self.advice,
        }
        return without_empty(remarks)

    def as_json(self) -> dict[str, Any]:
        evidence = self.evidence
        return {
            "id": self.id,
            "lesson": evidence.lesson and mask_all(evidence.lesson.data),
            "guard": evidence.file.data,
            "action": self.action,
            "fires_when": self.fires_when,
            "warning": self.warning,
            "examples": [_trial_json(trial) for trial in evidence.trials],
            "routine": {"run": evidence.routine_run, "hits": list(map(scene_of, evidence.routine_hits))},
            "remarks": self.remarks,
            "samples": self.samples,
            "passed": not evidence.errors,
        }


def _routine_text(evidence: Evidence) -> str:
    if not evidence.routine_run:
        return ""
    return f"{count(evidence.routine_run, 'everyday input')} run, {len(evidence.routine_hits) or 'none'} fired."


def _accuracy_text(accuracy: Accuracy | None) -> str:
    if not accuracy:
        return ""
    return f"{accuracy.right} of {accuracy.judged} judged fires were right."


def _proposer_text(provenance: Provenance) -> str:
    parts = [provenance.proposer, provenance.model]
    if provenance.proposer is None:
        parts[0] = "not recorded"
    if provenance.prompt_version is not None:
        parts.append(f"prompt {provenance.prompt_version}")
    parts.append(provenance.date)
    return ", ".join(filter(None, parts))


def _trial_json(trial: Trial) -> dict[str, Any]:
    example = Example.of(trial)
    return {
        "field": trial.field,
        "input": mask_all(scene_of(trial.example)),
        "fired": example.fired,
        "ok": example.holds,
        "matched": example.seen or example.matched or None,
        "printed": example.printed or None,
    }
