"""One thing wrong with a file, or worth a reviewer's notice."""

from dataclasses import dataclass

from lessonguard.errors import UserError

Keys = tuple[str | int, ...]  # the names of fields, and the places in lists, that lead to a value in a file


@dataclass(frozen=True)
class Finding:
    path: str
    line: int
    code: str
    message: str
    remedy: str = ""
    level: str = "error"  # or "notice", which fails nothing

    @property
    def text(self) -> str:
        return f"{self.message} {self.remedy}".strip()

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.text}"


class BadFileError(UserError):
    """A file that cannot be used, with everything that is wrong with it."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__("\n".join(map(str, findings)))
        self.findings = findings


def errors_in(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.level == "error"]
