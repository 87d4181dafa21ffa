"""What names a person: a home folder or an e-mail address."""

import os
import re
from collections.abc import Iterator
from functools import cache

from lessonguard.text.masking.spans import REDACTED, Finding, Secret

# These are compiled on first use, as every command imports this module.
_PATH_START = r"(?:(?<![\w.~*})\]])|(?<=\\[nt])|(?<=\s-[A-Za-z]))"
_NAME_END = r"(?![\w-]|\.\w)"
_WINDOWS_USERS = r"(?:[A-Za-z]:|(?:/mnt|/cygdrive)?/[a-z])[\\/]{1,4}[Uu]sers[\\/]{1,4}"
# Windows may call the folder by its owner's full name, which the login name does not tell.
_FULL_NAME = (
    rf"""{_PATH_START}{_WINDOWS_USERS}(?!All Users|Default User)(\w++(?:\\? [^\W\da-z][\w.-]*+){{1,3}})(?=[\\/"'])"""
)
# With a colon and a path behind it, it is a host, as in git@github.com:acme/app.
_ADDRESS = r"(?<![\w.+%-])(?!git@)[\w.+%-]++@(?:[\w-]++\.)+[^\W\d_]{2,}+(?![\w-]|\.\w|:[\w/~.])"
_REMOTE_LOGIN = r"(?:\b(?:ssh|mosh|sftp|ssh-copy-id)(?: -\w+(?: [^\s-]\S*)?)* |://(?:[^\s/]*:)?)$"


def find_addresses(text: str) -> list[Secret]:
    """E-mail addresses. The `user@host` of ssh, git or a URL is none."""
    found = []
    for match in re.finditer(_ADDRESS, text):
        if not re.search(_REMOTE_LOGIN, text[max(0, match.start() - 100) : match.start()]):
            found.append(Secret("an e-mail address", *match.span()))
    return found


def replace_addresses(text: str, replacement: str) -> str:
    for address in reversed(find_addresses(text)):  # from the back, so that the other positions stay right
        text = text[: address.start] + replacement + text[address.end :]
    return text


def find_homes(text: str) -> Iterator[Finding]:
    """The user's own folder. Another, such as /home/deploy, is part of what the command means."""
    home = os.path.expanduser("~").rstrip("/\\")
    users = {os.environ.get(variable, "") for variable in ("USER", "LOGNAME", "USERNAME")}
    users.add(re.split(r"[\\/]", home)[-1])
    for pattern, replacement in _home_patterns(home, frozenset(users - {""})):
        for match in pattern.finditer(text):
            yield Finding(Secret("your home folder", *match.span(1)), sure=False, replacement=replacement)
    for match in re.finditer(_FULL_NAME, text):
        yield Finding(Secret("a person's name in a path", *match.span(1)), sure=False)


@cache
def _home_patterns(home: str, users: frozenset[str]) -> list[tuple[re.Pattern[str], str]]:
    if not users:
        return []
    names = "|".join(re.escape(user) for user in sorted(users, key=len, reverse=True))
    folders = [rf"(?:{_WINDOWS_USERS}|(?:/var)?/(?:home|Users)/)(?i:{names})(?!\\? [A-Z]\w*+[\\/])", f"~(?:{names})"]
    if home:
        folders.append(re.escape(home))
    return [
        (re.compile(rf"{_PATH_START}({'|'.join(folders)}){_NAME_END}"), "~"),
        # Agents name a project's folder after its path.
        (re.compile(rf"(?:/|[A-Za-z]-)-(?:Users|home)-({names})(?!\w)"), REDACTED),
        # WSL, as Windows sees it.
        (re.compile(rf"\\home\\({names}){_NAME_END}"), REDACTED),
    ]
