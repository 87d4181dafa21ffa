"""Remove secrets and the user's home folder from text before it reaches a lesson, a prompt or a report.

A value is a secret because of its place (`pairs`, `commands`, `web`, `prose`) or because of its shape (`tokens`).
Every pattern in this package has a bounded length or consumes what it scans, which keeps the time linear.
"""

import re
from typing import Any

from lessonguard.text.masking.personal import find_addresses, find_homes, replace_addresses
from lessonguard.text.masking.spans import REDACTED, Finding, Secret

__all__ = [
    "REDACTED",
    "Secret",
    "find_addresses",
    "find_leaks",
    "find_secrets",
    "mask",
    "mask_all",
    "replace_addresses",
]

# A guard against secrets needs examples in the shape of one. They end in a long run of one character.
_FILLER = re.compile(r"(\w)\1{15}\Z")


def find_secrets(text: str) -> list[Secret]:
    """All that `mask` replaces, in the order of the text."""
    return [finding.secret for finding in _findings(text)]


def find_leaks(text: str) -> list[Secret]:
    """The secrets that are sure enough to refuse a push. Stand-ins such as `hunter2` are not among them."""
    leaks = []
    for finding in _findings(text):
        secret = finding.secret
        if finding.sure and not _FILLER.search(text, secret.start, secret.end):
            leaks.append(secret)
    return leaks


def mask(text: str) -> str:
    """Return the text with each secret replaced by REDACTED and the user's home folder by `~`."""
    pieces = []
    position = 0
    for finding in _findings(text):
        pieces.append(text[position : finding.secret.start])
        pieces.append(finding.replacement)
        position = finding.secret.end
    pieces.append(text[position:])
    return "".join(pieces)


def mask_all(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: mask_all(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(mask_all, value))
    if isinstance(value, str):
        return mask(value.encode(errors="replace").decode())
    return value


def _findings(text: str) -> list[Finding]:
    """What the finders report, with findings that overlap joined into one."""
    # Importing these compiles their patterns, and most commands mask nothing.
    from lessonguard.text.masking import commands, pairs, prose, tokens, web

    found: list[Finding] = []
    # Where two of these find the same value, the earlier one gives it its name.
    for find in (tokens.find_known, web.find, pairs.find, commands.find, prose.find, tokens.find_random, find_homes):
        found.extend(find(text))
    found.sort(key=lambda finding: finding.secret.start)

    joined: list[Finding] = []
    for finding in found:
        if joined and finding.secret.start < joined[-1].secret.end:
            first = joined.pop()
            end = max(first.secret.end, finding.secret.end)
            joined.append(Finding(first.secret._replace(end=end), first.sure or finding.sure))
        else:
            joined.append(finding)
    return joined
