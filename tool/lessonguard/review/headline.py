"""What a proposal is about, in one line."""

from lessonguard.repo.proposals import Proposal


def headline(proposal: Proposal) -> str:
    """Its commit's subject, without the type that Conventional Commits ask for."""
    subject = proposal.subject.removeprefix("chore: ")
    return subject[:1].upper() + subject[1:]
