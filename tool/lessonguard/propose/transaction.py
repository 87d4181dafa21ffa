"""What every way of proposing shares: may this lesson be proposed, does its guard pass, and the commit."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from lessonguard.errors import UserError
from lessonguard.event import STOP
from lessonguard.match.guard import Guard
from lessonguard.propose.coverage import Coverage
from lessonguard.repo import proposals
from lessonguard.repo.ledger import PROPOSED, REJECTED, Entry, Ledger
from lessonguard.repo.lessons import carried, current_view, put_away, tidy
from lessonguard.repo.proposals import OPEN, UNPUSHED, Proposal
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.everyday import Routine
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.gate import Evidence, judge
from lessonguard.rules.trees import Changes

# Given a guard's routine hits, the reason to waive them, if there is one.
Waiver = Callable[[Evidence], str | None]


@dataclass
class Outcome:
    proposed: list[Proposal] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)  # where lessons went that left the checkout


class Transaction:
    """One run of proposing. Each proposal is committed at once, and `close` records them all in the ledger."""

    def __init__(self, repo: Repository, dry_run: bool = False) -> None:
        self.repo = repo
        self.dry_run = dry_run
        self.trunk = repo.at(repo.base)
        self.ledger = Ledger(repo)
        self.proposals = proposals.find_all(repo, self.ledger)
        if not dry_run:
            tidy(repo, self.proposals)
        self.view = current_view(repo)
        self.outcome = Outcome()
        self.ledger_entries: dict[str, Entry] = {}
        self._staged: list[Guard] = []

    @cached_property
    def routine(self) -> Routine:
        return Routine(self.view.settings.examples("routine") + self.trunk.settings.examples("routine"))

    @property
    def open(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals.values() if proposal.state == OPEN]

    def objection(self, id: str) -> str | None:
        """Why this id must not be proposed again."""
        proposal = self.proposals.get(id)
        ledger_entry = self.ledger.get(id)
        undo = f"`lessonguard reopen {id}` undoes that."
        if id in self.trunk.guards:
            return "It has a guard on the trunk already."
        if proposal and proposal.state == OPEN:
            return f"A proposal is pending: `lessonguard show {id}`."
        if proposal and proposal.state == UNPUSHED:
            return "It was accepted, and waits for `git push`."
        if ledger_entry.state == REJECTED:
            return f"It was rejected ({ledger_entry.reason}). {undo}"
        if self.ledger.state(id) == PROPOSED:
            return f"It was proposed, and closed: its branch or its guard was deleted. {undo}"
        return None

    @cached_property
    def _coverage(self) -> Coverage:
        return Coverage(self.repo, self.open, save_index=not self.dry_run)

    def covering_guard(self, lesson: Lesson) -> str | None:
        """A live or proposed guard that covers a lesson. Those of this run count too."""
        wrong = lesson.examples("wrong")
        if not wrong:
            return None
        right = lesson.examples("right")
        return self._coverage.covering_guard(wrong, right, also=self._staged)

    def gate(self, lesson: Lesson, fields: dict[str, Any], origin: dict[str, Any], waiver: Waiver) -> Evidence:
        """Make a guard of some fields, and raise BadFileError unless it passes."""
        path = self.trunk.guards.path(lesson.id)
        # A warning is read after the call has run, when a rule is broken already or the damage is done.
        is_urgent = lesson.irreversible or lesson.is_team_rule
        action = "pause" if is_urgent and not _can_only_warn(fields) else "warn"
        draft = GuardFile.create(lesson.id, path, {**fields, "action": action})
        evidence = judge(draft, lesson, self.routine)

        final = dict(draft.data)
        only_hits_routine = [error.code for error in evidence.errors] == ["routine"]
        if only_hits_routine and (reason := waiver(evidence)):
            final["routine_waiver"] = reason
        elif evidence.errors:
            raise BadFileError(evidence.errors)
        final["provenance"] = origin | provenance(evidence)
        return self.passed(GuardFile.create(lesson.id, path, final), lesson)

    def passed(self, guard_file: GuardFile, lesson: Lesson) -> Evidence:
        """The gate's evidence, or BadFileError."""
        routine = self.routine if guard_file.enabled else None
        evidence = judge(guard_file, lesson, routine, self.trunk)
        if evidence.errors:
            raise BadFileError(evidence.errors)
        return evidence

    def start(self, id: str) -> Collection:
        """The files that a change to an id builds on: its open proposal's, or else the trunk's."""
        return proposals.starting_point(self.repo, self.proposals.get(id))

    def lesson(self, id: str) -> Lesson:
        """With the checkout's changes if it has any, else as its open proposal or the trunk has it."""
        if self.view.lessons.version(id) != self.trunk.lessons.version(id):
            lesson = self.view.lessons.get(id)
        else:
            lesson = self.start(id).lessons.get(id)
        if not lesson:
            raise UserError(f"There is no lesson {id}. Record it with `lessonguard learn TITLE --id {id}`.")
        return lesson

    def stage(self, evidence: Evidence, subject: str = "", dreamed: bool = False, private: bool = False) -> None:
        """Commit a guard that passed the gate, together with its lesson."""
        guard_file = evidence.file
        lesson = evidence.lesson
        assert lesson and evidence.guard
        id = guard_file.id
        onto = self.start(id)
        if not subject and id in onto.guards:
            subject = f"Change the guard {id}"
        elif not subject:
            subject = f"Guard against: {lesson.title}"
        if lesson.is_from_history and lesson.id not in self.trunk.lessons:
            private = True
        self.commit(id, {guard_file.path: guard_file.content, **carried(lesson, onto)}, subject, private)
        self.ledger_entries[id].dreamed = dreamed
        self._staged.append(evidence.guard)

    def commit(self, id: str, changes: Changes, subject: str, private: bool = False) -> None:
        """`private` marks text from the user's history, which they must see before it is pushed."""
        earlier = self.proposals.get(id)
        if self.dry_run:
            proposal = Proposal(id)
        else:
            proposal = proposals.stage(self.repo, id, changes, subject, earlier, private)
            self.proposals[id] = proposal
        # What this clone knew of the remote, by which a push tells whether another clone was quicker.
        ledger_entry = Entry(PROPOSED, commit=proposal.commit, seen=self.ledger.shared(id).revision)
        if earlier and earlier.remote and earlier.state != OPEN:
            ledger_entry.replaces = earlier.remote
        if set(changes) == {self.trunk.lessons.path(id)}:
            ledger_entry.guardless = True
        self.ledger_entries[id] = ledger_entry
        self.outcome.proposed.append(proposal)

    def close(self) -> None:
        """Write the ledger, and take the lessons that are now on a proposal's branch out of the checkout."""
        if not self.dry_run:
            self.ledger.record(self.ledger_entries)
            self.outcome.moves = put_away(self.repo, self.outcome.proposed)


def provenance(evidence: Evidence) -> dict[str, Any]:
    return {"date": date.today().isoformat(), "examples": len(evidence.trials), "routine": evidence.routine_run}


def _can_only_warn(fields: dict[str, Any]) -> bool:
    return bool(fields.get("output")) or fields.get("tool") in (STOP, [STOP])
