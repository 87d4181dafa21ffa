"""The commit that `init` made. It holds only our files, so a push of guards may take it along."""

from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import write_file

_FILE = "setup-commit"


def note_setup_commit(repo: Repository) -> None:
    write_file(repo.state / _FILE, repo.git("rev-parse", "HEAD").encode())


def unpushed_setup_commit(repo: Repository) -> str | None:
    """That commit, if it is the very next one for the remote's trunk. Then none of the person's would go with it."""
    trunk = repo.trunk
    file = repo.state / _FILE
    if not trunk.is_remote or not trunk.commit or not file.is_file():
        return None
    unpushed = repo.git.attempt("rev-list", "--first-parent", f"{trunk.commit}..{trunk.local_ref}", "--")
    if not unpushed:
        return None
    oldest = unpushed.split()[-1]
    if oldest.encode() == file.read_bytes() and repo.git.commit_of(f"{oldest}^") == trunk.commit:
        return oldest
    return None
