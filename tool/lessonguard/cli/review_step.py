"""One card of `review`, and what each key does to it."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from lessonguard.cli.editor import edit_in_editor
from lessonguard.cli.keys import choose, page, say_wrapped
from lessonguard.cli.output import say, warn
from lessonguard.cli.review_ending import Approvals
from lessonguard.errors import UserError
from lessonguard.history.past import Past
from lessonguard.propose.edits import Edit
from lessonguard.repo.drafts import Draft, Drafts
from lessonguard.repo.repository import Repository
from lessonguard.review import short_card
from lessonguard.review.editable import DRAFT, LESSON, Editable
from lessonguard.review.rows import Row, Screen, first_few, lay_out, lines_of, not_in
from lessonguard.review.short_card import ACTION_WORDS
from lessonguard.workflows.accepting import propose_draft
from lessonguard.workflows.agenda_item import Item, item_for
from lessonguard.workflows.editing import Edited, Editing, cap_set
from lessonguard.workflows.lessons import archive
from lessonguard.workflows.model_choice import ModelChoice
from lessonguard.workflows.model_offer import has_model
from lessonguard.workflows.proposing import ProposeOptions, open_transaction
from lessonguard.workflows.rejecting import reject_named

_ROWS_AROUND_A_CARD = 6  # what the last key did, the heading, the keys, and the gaps between them
_WIDEST = 100
_LOCAL = ProposeOptions(offline=True)
# What a key does. It returns whether the item is dealt with.
Handler = Callable[[Item], bool]


class QuitError(Exception):
    """The person wants no more cards."""


@dataclass
class Step:
    root: Path
    id: str
    position: str
    history: Past
    approvals: Approvals

    @property
    def repo(self) -> Repository:
        """A new one each time, as every key may change the checkout or the trunk."""
        return Repository(str(self.root))

    @property
    def width(self) -> int:
        return min(shutil.get_terminal_size().columns, _WIDEST)

    def run(self) -> None:
        while item := self._load():
            self._show(item)
            options = self._options(item)
            handlers = {option[1]: handler for option, handler in options.items()}
            try:
                if handlers[choose(*options)](item):
                    return
            except UserError as error:
                say_wrapped(str(error))
            except click.Abort:  # at a question that takes a line
                say("")
                raise KeyboardInterrupt from None

    def _load(self) -> Item | None:
        try:
            return item_for(self.repo, self.id, self.history)
        except UserError as error:
            say_wrapped(f"Skipped {self.id}: {error}")
            return None

    def _screen(self, item: Item) -> Screen:
        private = []
        if item.editable and item.is_from_history:
            private = short_card.all_words(item.editable.lesson, item.editable.guard)
        height = shutil.get_terminal_size().lines - _ROWS_AROUND_A_CARD
        return lay_out(_rows(item), private, self.width, height)

    def _show(self, item: Item) -> None:
        kind = "shared set" if item.is_set else item.kind
        heading = f"-- {self.position}: {kind} {item.id} ".ljust(self.width - 1, "-")
        screen = self._screen(item)
        click.echo("\n".join(["", click.style(heading, bold=True), *screen.lines, ""]))
        if item.editable and not screen.rest:
            self.approvals.note_seen(item.editable)

    def _options(self, item: Item) -> dict[str, Handler]:
        options: dict[str, Handler] = {}
        if item.editable and item.lacks_guard:
            options = self._ways_to_a_guard(item.editable, item.no_guard)
        if item.report.passed and (item.subject or not item.lacks_guard):
            options["[a]ccept"] = self._accept
        if item.editable:
            options["[e]dit"] = self._edit
        if item.is_set or (item.editable and not item.lacks_guard):
            options["[c]hange action"] = self._change_action
        return options | {"[r]eject": self._reject, "[s]kip": _skip, "[v]iew all": self._view, "[q]uit": _quit}

    def _ways_to_a_guard(self, item: Editable, no_guard: str) -> dict[str, Handler]:
        if no_guard:  # proposing has been tried
            return {"[f]ix": self._fix}
        if item.lesson.failure_shaped:
            return {"[p]ropose": self._propose, "[f]ix": self._fix}
        if has_model(self.repo):
            return {"[f]ix": self._fix, "[m]odel": self._propose}
        return {"[f]ix": self._fix}

    def _has_seen_all(self, item: Item, verb: str) -> bool:
        """Text from someone's history reaches no branch before they have had all of it on the screen."""
        if not item.editable or not item.is_from_history or self.approvals.has_seen(item.editable.text):
            return True
        heading = click.style("This text from your history would be committed too:", bold=True)
        if not page(["", heading, *lines_of(self._screen(item).rest, self.width), ""]):
            return False
        self.approvals.note_seen(item.editable)
        return choose(verb, "[b]ack") != "b"

    def _accept(self, item: Item) -> bool:
        if not self._has_seen_all(item, "[a]ccept with it"):
            return False
        if item.editable and item.kind == DRAFT:
            propose_draft(self.repo, Draft(item.id, item.editable.lesson, item.editable.guard))
        elif item.editable and item.kind == LESSON:
            with open_transaction(self.repo, _LOCAL) as transaction:
                Editing(transaction).propose(item.editable)
        self.approvals.add(item.id)
        return True

    def _edit(self, item: Item) -> bool:
        def in_editor(editing: Editing, editable: Editable) -> Edited:
            return edit_in_editor(self.repo, editable, partial(editing.rewrite, editable))

        return self._change(item, in_editor)

    def _may_propose(self, item: Item) -> bool:
        """A draft that gets a guard stays a draft, while a recorded lesson goes onto a branch with it."""
        return item.kind != LESSON or self._has_seen_all(item, "[g]o on")

    def _fix(self, item: Item) -> bool:
        if not self._may_propose(item):
            return False
        line = click.prompt(
            "What should the agent do instead? (Enter goes back)\n>", default="", prompt_suffix=" ", show_default=False
        )
        if not line.strip():
            return False
        return self._apply(item, Edit({"fix": line.strip()}, {}, {}))

    def _propose(self, item: Item) -> bool:
        if not self._may_propose(item):
            return False
        return self._apply(item, Edit({}, {}, {}))  # any edit of a lesson makes its guard, even an empty one

    def _change_action(self, item: Item) -> bool:
        if item.card and item.card.evidence.guard and item.card.evidence.guard.can_only_warn:
            raise UserError("This guard can only warn: when it fires, there is no call left to refuse.")
        if not self._may_propose(item):
            return False
        action = _ask_for_action(item)
        if action and item.is_set:
            with open_transaction(self.repo, _LOCAL) as transaction:
                cap_set(transaction, item.id, action)
        elif action:
            self._apply(item, Edit({}, {"action": action}, {}))
        return False

    def _apply(self, item: Item, edit: Edit) -> bool:
        return self._change(item, lambda editing, editable: editing.apply(editable, edit))

    def _change(self, item: Item, change: Callable[[Editing, Editable], Edited]) -> bool:
        """The card comes again, as it is now."""
        assert item.editable
        with open_transaction(self.repo, _LOCAL) as transaction:
            edited = change(Editing(transaction, ModelChoice(), self.history), item.editable)
        if edited.no_guard:
            say_wrapped(f"It has no guard yet. {edited.no_guard}")
        elif not edited.is_changed:
            say("Nothing changed.")
        return False

    def _reject(self, item: Item) -> bool:
        repo = self.repo
        if item.kind == LESSON:
            say_wrapped(f"Archived {archive(repo, item.id).path}")
            return True
        is_only_copy = item.kind == DRAFT and Drafts(repo).is_edited(item.id)
        if is_only_copy and choose("[y]es", "[N]o", question="Your edits go with it. Reject?", default="n") == "n":
            return False
        [rejected] = reject_named(repo, [item.id], "Turned down in review.", notify=warn).rejected
        if rejected.was_draft:
            say("Rejected. It is not learned again.")
        else:
            say_wrapped(f"Rejected. `lessonguard reopen {item.id}` undoes that.")
        return True

    def _view(self, item: Item) -> bool:
        rows = _rows(item, in_full=True)
        lines = ["", *lines_of(rows, self.width)]
        if item.editable:
            words = short_card.all_words(item.editable.lesson, item.editable.guard)
            lines += ["", *lines_of(not_in(rows, words), self.width)]
        else:
            for card in item.report.cards:
                lines += ["", *lines_of([Row("Guard", card.id), *short_card.guard_rows(card)], self.width)]
        if item.card:
            lines += lines_of([Row("Past call", sample) for sample in item.card.samples], self.width)
        if page([*lines, ""]):
            choose("[b]ack", default="b")
            if item.editable:
                self.approvals.note_seen(item.editable)
        return False


def _rows(item: Item, in_full: bool = False) -> list[Row]:
    rows = [Row("Fails gate", finding.text) for finding in item.report.findings if finding.level == "error"]
    changes = short_card.change_rows(item.id, item.report)
    if not in_full:
        rows = first_few(rows)
        changes = first_few(changes)
    if item.card:
        return short_card.guard_rows(item.card) + changes + rows
    if item.editable:
        return short_card.waiting_rows(item.editable.lesson, item.no_guard) + changes + rows
    return short_card.set_rows(item.subject, item.report) + changes + rows


def _ask_for_action(item: Item) -> str | None:
    say("")
    for action, words in ACTION_WORDS.items():
        say(f"  {action:<6} {words}")
    say("")
    question = "At most:" if item.is_set else ""
    key = choose("[w]arn", "[p]ause", "[a]sk", "[b]lock", "[k]eep", question=question, default="k")
    return {action[0]: action for action in ACTION_WORDS}.get(key)


def _skip(item: Item) -> bool:
    return True


def _quit(item: Item) -> bool:
    raise QuitError
