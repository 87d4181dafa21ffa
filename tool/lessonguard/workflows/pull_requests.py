"""Open pull requests, with the card as their body."""

from lessonguard import processes
from lessonguard.repo import leaks, remote
from lessonguard.repo.proposals import Proposal, find_open
from lessonguard.repo.repository import Repository
from lessonguard.review.markdown import BODY_BYTES, markdown
from lessonguard.review.report import of_proposal
from lessonguard.system import find_program
from lessonguard.workflows.callbacks import Notify
from lessonguard.workflows.past import past

GH_SECONDS = 60


class PullRequests:
    def __init__(self, repo: Repository, notify: Notify) -> None:
        self.repo = repo
        self.notify = notify
        self.is_gitlab = remote.forge(repo) == "gitlab"
        self.past = past(repo)

    def links(self, proposals: list[Proposal]) -> dict[str, str]:
        """Where to open each request by hand, as far as the forge is known."""
        links = {}
        for proposal in proposals:
            link = remote.request_link(self.repo, proposal)
            if link:
                links[proposal.id] = f"open a pull request at {link}"
        return links

    def open(self, pushed: list[Proposal], touched: set[str]) -> dict[str, str]:
        """What became of each. Proposals that were pushed before, with no request, get theirs now."""
        wanted = {}
        for proposal in find_open(self.repo):
            if proposal.id in touched and proposal.local == proposal.remote:
                wanted[proposal.id] = proposal
        for proposal in pushed:
            wanted[proposal.id] = proposal
        return {id: self._open_one(proposal, proposal in pushed) for id, proposal in wanted.items()}

    def _open_one(self, proposal: Proposal, was_just_pushed: bool) -> str:
        if not self.is_gitlab:
            answer = self._ask_gh(proposal)
            if answer:
                return answer
        elif was_just_pushed:
            return "a merge request was asked for with the push"
        by_hand = f"open a pull request for {proposal.branch} on your forge"
        return self.links([proposal]).get(proposal.id, by_hand)

    def _body(self, proposal: Proposal, limit: int) -> str:
        report = of_proposal(self.repo, proposal)
        self.past.annotate(report.cards)
        return markdown(report, limit)

    def gitlab_push_options(self, proposal: Proposal) -> list[str]:
        body = self._body(proposal, BODY_BYTES // 3)
        # GitLab turns each \n into a line break, so one in anyone's text is kept apart by a word joiner.
        body = body.replace("\\n", "\\\u2060n").replace("\n", "\\n")
        options = [
            "create",
            "remove_source_branch",
            f"target={self.repo.trunk.branch}",
            f"title={_title(proposal)}",
            f"description={body}",
        ]
        return [f"--push-option=merge_request.{option}" for option in options]

    def _ask_gh(self, proposal: Proposal) -> str | None:
        if not find_program("gh"):
            return None
        command = ["gh", "pr", "create", "--head", proposal.branch, "--base", self.repo.trunk.branch]
        command += ["--title", _title(proposal), "--body-file", "-"]
        text = self._body(proposal, BODY_BYTES)
        leaks.check_text(f"the pull request for {proposal.id}", text)
        try:
            done = processes.run(
                command, seconds=GH_SECONDS, stdin=text, folder=self.repo.root, env=self._gh_environment()
            )
        except processes.TimedOutError:
            self.notify(f"gh gave no answer in {GH_SECONDS} seconds.")
            return None
        if done.status == 0:
            return _last_line(done.out) or "opened"
        if "already exists" in done.err:
            return _last_line(done.err)
        self.notify(f"gh could not open the pull request: {done.err.strip()}")
        return None

    def _gh_environment(self) -> dict[str, str]:
        environment = dict(self.repo.git.env)
        url = remote.web_address(self.repo)
        if url:
            # Left to itself, gh may pick another remote, such as the project that this one was forked from.
            environment["GH_REPO"] = url.partition("://")[2]
        return environment


def _last_line(output: str) -> str:
    """Where gh puts the request's address."""
    return output.strip().rpartition("\n")[2]


def _title(proposal: Proposal) -> str:
    """With none of anyone's text, as a title is read for mentions and for words that close issues."""
    return f"lessonguard: {proposal.id}"
