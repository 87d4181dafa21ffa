"""Make text from history fit to keep: masked first, and only then shortened."""

import re
from collections.abc import Iterable

from lessonguard.event import Event
from lessonguard.text.masking import REDACTED, mask_all

MAX_COMMAND = 300
MAX_SENTENCE = 200
_MAX_QUOTED = 80
_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*\"""", re.DOTALL)
_TOKEN = re.compile(r"""[^\s'"`=:@/;,]{4,}""")  # a piece of a line that may be a secret on its own


class Masker:
    """An error may repeat a password without the option that gave it away, so the command lines are read too."""

    def __init__(self, lines: Iterable[str], roots: Iterable[str] = ()) -> None:
        """`roots` are cut from paths: where a checkout lies on someone's machine is no part of a mistake."""
        self._roots = sorted({root for root in roots if root.strip("/")}, key=len, reverse=True)
        secrets: list[str] = []
        for line in lines:
            secrets += _secrets_in(line)
        self._secrets = sorted(set(secrets), key=len, reverse=True)

    def mask(self, text: str) -> str:
        for root in self._roots:
            text = re.sub(rf"{re.escape(root)}(?![\w.-])", ".", text.replace(f"{root}/", ""))
        text = str(mask_all(text))
        for secret in self._secrets:
            text = text.replace(secret, REDACTED)
        return text

    def sentence(self, text: str, limit: int = MAX_SENTENCE) -> str:
        text = " ".join(self.mask(text).split())
        return text if len(text) <= limit else f"{text[: limit // 2]} ... {text[5 - limit // 2 :]}"

    def command(self, text: str) -> str:
        """Without inline programs and long lists of files, and still valid shell."""
        text = _QUOTED.sub(_shorten_quoted, self.mask(text))
        if len(text) <= MAX_COMMAND:
            return text
        words = re.finditer(rf"(?:{_QUOTED.pattern}|\S)+", text)
        return text[: max((word.end() for word in words if word.end() <= MAX_COMMAND), default=MAX_COMMAND)]


def masker_for(calls: list[Event], more_lines: Iterable[str] = ()) -> Masker:
    return Masker([*(call.text for call in calls), *more_lines], [call.facts.root for call in calls])


def _secrets_in(line: str) -> list[str]:
    """The pieces that masking takes out of it."""
    masked = mask_all(line)
    if REDACTED not in masked:
        return []
    kept = set(_TOKEN.findall(masked))
    secrets = []
    for token in _TOKEN.findall(line):
        secret = re.sub(r"^-\w", "", token)  # as in `-pSECRET`
        if token not in kept and len(secret) > 3:
            secrets.append(secret)
    return secrets


def _shorten_quoted(match: re.Match[str]) -> str:
    text = match[0]
    return text if len(text) <= _MAX_QUOTED and "\n" not in text else f"{text[0]}...{text[0]}"
