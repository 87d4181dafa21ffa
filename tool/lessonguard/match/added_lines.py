"""Tell the matches that an edit brings from those that the file had already."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re


def new_match(regex: "re.Pattern[str]", path: str, before: str, seen: str) -> "re.Match[str] | None":
    """`seen` is the path, a newline and the new text, in which the regex matches. `before` is the text it replaces."""
    added = regex.search("\n".join([path, *_added_lines(before, seen[len(path) + 1 :])]))
    if added:
        return added
    # A match over several lines is new if one of them is.
    old = [match[0] for match in regex.finditer(f"{path}\n{before}")]
    new = list(regex.finditer(seen))
    if len(new) <= len(old):
        return None
    return next((match for match in new if match[0] not in old), new[-1])


def _added_lines(before: str, after: str) -> list[str]:
    """A line that only moves is not added. A further copy of one is."""
    left: dict[str, int] = {}  # no `Counter`, whose import takes a sixth of a Python start
    for line in before.split("\n"):
        left[line] = left.get(line, 0) + 1
    added = []
    for line in after.split("\n"):
        if left.get(line):
            left[line] -= 1
        else:
            added.append(line)
    return added
