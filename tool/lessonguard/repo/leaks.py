"""The check in front of every push: nothing that the remote lacks may hold a secret. A value is never repeated."""

from collections.abc import Iterator

from lessonguard.errors import UserError
from lessonguard.repo.repository import Repository
from lessonguard.text.masking import REDACTED, find_addresses, find_leaks, mask, replace_addresses

_REMEDY = (
    "Put REDACTED or a $VARIABLE in its place. To redo a proposal, run `lessonguard reject ID --reason secret` and "
    "`lessonguard reopen ID`, edit the lesson, and propose it again. Or amend the commit on its branch."
)


class LeakError(UserError):
    def __init__(self, places: list[str]) -> None:
        lines = [f"  {place}" for place in dict.fromkeys(places)]
        super().__init__("\n".join(["This must not leave your machine, so it was held back:", *lines, _REMEDY]))


def check_push(repo: Repository, branches: dict[str, str], options: list[str]) -> None:
    """`branches` has the commit that each branch would get."""
    known = _on_remote(repo)
    places: list[str] = []
    for branch, commit in branches.items():
        if not repo.git.commit_of(f"refs/remotes/{repo.trunk.remote}/{branch}"):
            places += _in_name("the branch name", branch)
        places += [f"{place}, on {_shown(branch)}" for place in _in_history(repo, commit, known)]
    for option in options:
        if option.startswith("--push-option="):  # \n is how such an option spells a line break
            places += _in_text("the merge request", option.partition("=")[2].replace("\\n", "\n"))
    if places:
        raise LeakError(places)


def check_commits(repo: Repository, tip: str, start: str) -> None:
    """For commits that we add to a local branch, from where any `git push` would send them."""
    if places := list(_in_history(repo, tip, [start, *_on_remote(repo)])):
        raise LeakError(places)


def check_text(name: str, text: str) -> None:
    if places := list(_in_text(name, text)):
        raise LeakError(places)


def _on_remote(repo: Repository) -> list[str]:
    """The tips of the branches that we fetch. What this clone remembers of others may be gone from the remote."""
    if not repo.trunk.remote:
        return []
    prefix = f"refs/remotes/{repo.trunk.remote}/"
    return list(set(repo.git.refs(prefix + repo.trunk.branch, prefix + "lessonguard/").values()))


def _in_history(repo: Repository, tip: str, known: list[str]) -> Iterator[str]:
    """Each commit counts, as a later one that removes a secret does not keep it from being sent."""
    revisions = "\n".join([tip, *(f"^{commit}" for commit in known)])
    for commit in repo.git("rev-list", "--stdin", input=revisions.encode()).split():
        options = ["-r", "-z", "-c", "--root", "--no-commit-id", "--no-renames", "--name-only"]
        for path in repo.git.paths("diff-tree", *options, commit):
            yield from _in_file(repo, commit, path, known)
        message = repo.git("log", "--max-count=1", "--no-show-signature", "--format=%B", commit, "--")
        yield from _in_text(f"the message of commit {commit[:8]}", message)


def _in_file(repo: Repository, commit: str, path: str, known: list[str]) -> Iterator[str]:
    content = repo.objects.read(f"{commit}:{path}")
    if content is None:
        return
    text = content.decode(errors="replace")
    if not find_leaks(text) and not any(_in_name("", path)):
        return
    copies = [copy for tip in known if (copy := repo.objects.read(f"{tip}:{path}")) is not None]
    if not copies:
        yield from _in_name("the file name", path)
    yield from _in_text(_shown(path), text, b"\n".join(copies).decode(errors="replace"))


def _in_text(name: str, text: str, public: str = "") -> Iterator[str]:
    """A secret that also stands in `public`, which the remote has already, is not reported."""
    for secret in find_leaks(text):
        value = text[secret.start : secret.end]
        if value not in public:
            line = text.count("\n", 0, secret.start) + 1
            yield f"{name}:{line}: {secret.kind}"


def _in_name(what: str, name: str) -> Iterator[str]:
    for secret in find_leaks(name) + find_addresses(name):
        yield f"{what} {_shown(name)}: {secret.kind}. Choose another id."


def _shown(name: str) -> str:
    return mask(replace_addresses(name, REDACTED))
