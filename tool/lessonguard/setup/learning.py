"""Start the process that learns from history."""

from lessonguard.repo.background import Background
from lessonguard.repo.repository import Repository
from lessonguard.system import start_in_background


def start_learning(repo: Repository) -> None:
    Background(repo).note_start()
    start_in_background(["-EP", "-m", "lessonguard.workflows.background", repo.clone.root])
