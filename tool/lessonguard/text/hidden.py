"""Characters that a reviewer cannot see: controls, invisible ones, and those that change the direction of text."""

import re
import unicodedata
from collections.abc import Iterator

# Letters and marks by their category, but they show as nothing.
_BLANK = "[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\ufe00-\ufe0d\uffa0\U000e0100-\U000e01ef]"
# Persian and the Indic scripts spell words with a joiner or non-joiner, which changes the letters around it.
# A joiner also makes one emoji of two.
_EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
_SPELLING = f"(?<=[\u0620-\u06ff\u0900-\u0dff])[\u200c\u200d]|(?<=[{_EMOJI}\ufe0f])\u200d(?=[{_EMOJI}])"


def flagged(text: str) -> Iterator[tuple[str, bool]]:
    """Each character, and whether it is hidden."""
    for at, char in enumerate(text):
        if " " <= char <= "~":  # so most commands never compile the patterns
            yield char, False
            continue
        is_odd = unicodedata.category(char) in ("Cc", "Cf", "Cs", "Co", "Zl", "Zp") or re.match(_BLANK, char)
        yield char, bool(is_odd) and not re.compile(_SPELLING).match(text, at)


def without_hidden(text: str) -> str:
    return "".join(char for char, is_hidden in flagged(text) if not is_hidden)
