"""The id that a lesson and its guard share."""

import hashlib
import re
import unicodedata

from lessonguard.errors import WrongCallError
from lessonguard.text.masking import replace_addresses

ID_RULE = "An id holds lower-case letters, digits and hyphens, with slashes between its parts, such as git/force-push."
_ID = re.compile(r"[a-z0-9][a-z0-9-]*+(?:/[a-z0-9][a-z0-9-]*+)*+")


def is_id(text: str) -> bool:
    return len(text) <= 200 and _ID.fullmatch(text) is not None


def checked_id(text: str) -> str:
    if not is_id(text):
        raise WrongCallError(f"{text!r} is not an id. {ID_RULE}")
    return text


def slug(title: str, limit: int = 48) -> str:
    """An id for a title in any script. It becomes the name of a branch, so e-mail addresses are left out."""
    title = replace_addresses(title, "")
    letters = unicodedata.normalize("NFKD", title.replace("'", "")).encode("ascii", "ignore").decode().lower()
    text = "-".join(re.findall(r"[a-z0-9]+", letters))
    if len(text) > limit:
        text = text[: limit + 1].rpartition("-")[0] or text[:limit]
    if len(text) > 2:
        return text
    # Too little of the title is in Latin letters.
    return f"lesson-{hashlib.sha256(title.encode(errors='replace')).hexdigest()[:8]}"


def set_of(id: str) -> tuple[str, str]:
    """The shared set that an id belongs to, if any, and the id inside that set."""
    parts = id.split("/", 2)
    if len(parts) == 3 and parts[0] == "sets":
        return parts[1], parts[2]
    return "", id
