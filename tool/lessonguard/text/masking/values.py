"""What a value looks like: generated, or something that stands where a secret could and is none."""

import re
from collections.abc import Iterator

from lessonguard.text.masking.names import Holds, holds, parts_of, word_set
from lessonguard.text.masking.spans import REDACTED, Finding, Secret, Span

_SETTINGS = word_set(
    "true false yes no on off none null nil undefined enabled disabled required optional auto always never default "
    "inherit include omit same-origin read write basic bearer digest ntlm oauth oauth2 oidc saml ldap jwt sso iam "
    "kerberos token trust md5 stdin prompt ask str string bytes int bool boolean number any text secretstr "
    "expired invalid missing unset empty ok err error warning info debug"
)
_REFERENCE = re.compile(
    r"\\?\$(?:$|[{(@*]|env:|(?:[A-Za-z_]\w*+|\d)(?![$!@#%^*]))|[#]?\{\{|#?\{[\w.\[\]'\"()]*\}|%\w+%|%[sqrv]\b|%\(|`"
    r"|(?:env|file|fd|op|vault|arn|secretref):|(?:process\.env|os\.environ|secrets|var)\.|@[\w./-]+$"
    r"|[a-z_]+(?:\.[A-Za-z_]+){2,}$"
)
_PLACEHOLDER = re.compile(
    rf"<[^<>]*>?$|\[[\w -]*\]?$|{REDACTED}$|[\W_]*$|[\w-]{{0,20}}(?:\.\.\.|…|\*\*\*+|(?i:xxx+))$"
    r"|(?i:your[_ -]|[\w-]{0,60}[_-]here$)|[A-Z]+(?:_[A-Z]+)+$"
)
_PATH = re.compile(
    r"(?:~|\.{1,2})[/\\]|[A-Za-z]:\\|\\\\\w|/[a-z.][\w.-]*(?:/|$)(?!.*[+=]$)|/Users/|id_[a-z]+\d*$|[a-z+]+://"
    r"|[\w./-]+\.(?:pem|key|pub|crt|p8|p12|pfx|jks|gpg|asc|json|ya?ml|toml|txt|env|ini|conf|cfg|sh|py|[jt]sx?|go|md)$"
)
_REGEX = re.compile(r"\\[sSwWdb]|\.[*+]|\[\^|\[[^\]]{0,20}\w-\w|\(\?|\\\|")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_HEX = re.compile(r"[0-9a-f]{16,}|[0-9A-F]{16,}")
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])")
_UNSPEAKABLE = re.compile(r"[^aeiouy]{5}|^[^aeiouy]+$|q[^ul]", re.IGNORECASE)
_MADE_UP = re.compile(r"example|dummy|placeholder|changeme|xxxxx|0{12}", re.IGNORECASE)


def in_place(kind: str, value: Span, place: Holds = Holds.PASSWORD) -> Iterator[Finding]:
    """Report a value, given how likely its place is to hold a secret."""
    inside = value.bare()
    # Single quotes make `$ecret` a literal. `'$TOKEN'` is a reference all the same, if a faulty one.
    is_literal = value.text.startswith("'$") and inside.text[1:2].islower()
    if place < Holds.MAYBE or (is_harmless(inside.text, place) and not is_literal):
        return
    if place > Holds.MAYBE or looks_generated(inside.text):
        yield Finding(Secret(kind, inside.start, inside.end), place > Holds.MAYBE and looks_real(inside.text))


def under_name(name: str, value: Span, place: Holds | None = None) -> Iterator[Finding]:
    """Report the value of a variable, option or key. Unless `place` is given, the name tells how suspicious it is."""
    if place is None:
        place = holds(name)
    if _names_a_thing(name, value.bare().text):
        return
    # The name goes into messages, so it must not be a secret itself.
    shown = "a secret setting" if len(name) > 60 or looks_random(name) else name
    yield from in_place(f"the value of {shown}", value, place)


def _names_a_thing(name: str, value: str) -> bool:
    """`--secret my-db` picks a stored secret, and `session_id` with a UUID picks a conversation."""
    parts = parts_of(name)
    if parts == ["secret"] and not name.isupper():
        return re.fullmatch(r"[a-z]+(?:[/_-][a-z]+)+|\w+=.+", value) is not None
    return "session" in parts and holds(name) is Holds.MAYBE and _UUID.search(value) is not None


def is_harmless(value: str, place: Holds) -> bool:
    if value.lower() in _SETTINGS or re.match(r"-[A-Z]$|--?[a-z][a-z-]*(?:=|$)", value):
        return True
    if re.fullmatch(r"-?\d+(?:\.\d+)?[smhd]?", value):
        return len(value) < 4 or (place < Holds.PASSWORD and len(value) < 6)
    return bool(_REFERENCE.match(value) or _PLACEHOLDER.match(value) or _PATH.match(value) or _REGEX.search(value))


def looks_random(value: str) -> bool:
    """Mixed case and digits that do not add up to words, unlike `TestOAuth2Base64Decode`."""
    if len(value) < 12 or not _is_mixed(value):
        return False
    changes = len(re.findall(r"[a-z][A-Z0-9]|[A-Z][0-9]|[0-9][A-Za-z]", value))
    return changes >= len(value) / 5 and _share_of_words(value) < 0.4


def looks_generated(value: str) -> bool:
    """Random, or of a shape that hashes and ids have too, so that it takes a suspicious place to make it a secret."""
    if re.search(r"\s", value):
        return False
    if looks_random(value) or _UUID.fullmatch(value):
        return True
    for piece in re.findall(r"[A-Za-z0-9]{16,}", value):
        if len(piece) * 2 < len(value) or piece.isdigit() or piece.isalpha():
            continue
        if _HEX.fullmatch(piece) or len(re.findall(r"\d+", piece)) >= 3:
            return True
    return False


def looks_real(value: str) -> bool:
    """Whether the value in a secret's place is more than an example that somebody typed."""
    if is_made_up(value) or " " in value:
        return False
    is_strong_password = len(value) >= 10 and _is_mixed(value) and not re.search("(?i)pass|secret|token|test", value)
    return is_strong_password or looks_generated(value)


def is_made_up(value: str) -> bool:
    return _MADE_UP.search(value) is not None


def _is_mixed(value: str) -> bool:
    return all(re.search(letters, value) for letters in ("[a-z]", "[A-Z]", "[0-9]"))


def _share_of_words(value: str) -> float:
    letters = 0
    for word in _WORD.findall(value):
        if not _UNSPEAKABLE.search(word) and not (word.isupper() and len(value) > 24):
            letters += len(word)
    return letters / len(value)
