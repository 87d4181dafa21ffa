"""What becomes of the proposals that a person accepts in `review`."""

from pathlib import Path

from lessonguard.cli.consent import consent_to_push
from lessonguard.cli.keys import choose, say_wrapped
from lessonguard.cli.output import say, warn
from lessonguard.errors import UserError
from lessonguard.repo.proposals import OPEN, UNPUSHED, find_all
from lessonguard.repo.repository import Repository
from lessonguard.repo.status import push_command
from lessonguard.review.editable import Editable
from lessonguard.setup.setup_commit import unpushed_setup_commit
from lessonguard.text.printing import count, some
from lessonguard.workflows.accepting import accept_proposals
from lessonguard.workflows.agenda import agenda
from lessonguard.workflows.proposing import ProposeOptions, request_review


class Approvals:
    """What the person has accepted so far, and which text they have seen.

    With a remote, accepted proposals stay open until the end, as one that is merged can get no pull request.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.waiting: list[str] = []
        self.live: list[str] = []
        self._seen_lines: set[str] = set()
        self._may_ask = True

    @property
    def repo(self) -> Repository:
        return Repository(str(self.root))

    def note_seen(self, item: Editable) -> None:
        self._seen_lines.update(item.text.splitlines())

    def has_seen(self, text: str) -> bool:
        return all(line in self._seen_lines for line in text.splitlines() if line.strip())

    def _consent(self, texts: dict[str, str]) -> bool:
        """A proposal's earlier commits may hold lines that its card no longer shows."""
        unseen = {id: text for id, text in texts.items() if not self.has_seen(text)}
        if unseen and not (self._may_ask and consent_to_push(yes=False)(unseen)):
            raise UserError(f"{some(list(unseen))} holds text from your history that you have not agreed to share.")
        return True

    def add(self, id: str) -> None:
        repo = self.repo
        if repo.trunk.is_remote:
            self.waiting.append(id)
        else:
            accepted = accept_proposals(repo, [id], consent=self._consent)
            if accepted.refused:
                raise UserError(accepted.refused[id])
            if accepted.has_guards:
                self.live.append(id)
        say("Accepted.")

    def settle(self, may_ask: bool) -> None:
        """What is not sent is merged in this clone, as `accept` does, also after Ctrl-C."""
        self._may_ask = may_ask
        try:
            if may_ask:
                self._offer_to_send()
        except KeyboardInterrupt:
            self._may_ask = False
            raise
        finally:
            self._merge_here()
            self._say_what_is_live()

    def _in_state(self, state: str) -> list[str]:
        return [id for id, proposal in find_all(self.repo).items() if proposal.state == state]

    def _offer_to_send(self) -> None:
        trunk = self.repo.trunk
        ids = self.waiting + self._in_state(UNPUSHED)
        if not ids or not trunk.is_remote:
            return
        say("")
        say_wrapped(f"Accepted, and live once it is on {trunk.name}: {', '.join(ids)}")
        if unpushed_setup_commit(self.repo):
            say_wrapped("A push also sends the commit that set up lessonguard.")
        options = [f"[p]ush to {trunk.branch}"]
        if self.waiting:
            options.append("open a pull [r]equest")
        while (key := choose(*options, "[N]ot now", default="n")) != "n":
            try:
                if key == "p":
                    return self._push(ids)
                return self._request()
            except UserError as error:
                say_wrapped(str(error))

    def _push(self, ids: list[str]) -> None:
        accepted = accept_proposals(self.repo, ids, push=True, consent=self._consent)
        warn(*accepted.notes)
        _say_refused(accepted.refused)
        self.live += [id for id in accepted.ids if id not in accepted.without_guard]
        self.waiting = []

    def _request(self) -> None:
        result = request_review(self.repo, self.waiting, ProposeOptions(pr=True, consent=self._consent, notify=warn))
        for id, text in (result.outcome.skipped | result.requests).items():
            say(f"{id}: {text}")
        say("Each is live once its request is merged.")
        self.waiting = []

    def _merge_here(self) -> None:
        still_open = self._in_state(OPEN)
        ids = [id for id in self.waiting if id in still_open]
        if not ids:
            return
        try:
            _say_refused(accept_proposals(self.repo, ids, consent=self._consent).refused)
        except UserError as error:
            say_wrapped(f"Still open: {', '.join(ids)}. {error}")

    def _say_what_is_live(self) -> None:
        repo = self.repo
        trunk = repo.trunk
        say("")
        if self.live:
            say_wrapped(f"Now live: {', '.join(self.live)}")
        say(f"Live on {trunk.name}: {count(len(repo.index().guards), 'guard')}.")
        if unpushed := self._in_state(UNPUSHED):
            say_wrapped(f"Not live until `{push_command(repo)}`: {some(unpushed)}")
        if left := agenda(repo).ids:
            say(f"Still waiting: {len(left):,}. `lessonguard review` goes on with them.")


def _say_refused(refused: dict[str, str]) -> None:
    for id, reason in refused.items():
        say_wrapped(f"Refused {id}. {reason}")
