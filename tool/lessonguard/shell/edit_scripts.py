"""What a `sed` or `perl -p` script takes out of a file and puts into it, as far as it spells that."""

from lessonguard.quickregex import own_regex
from lessonguard.shell.words import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match


_LINE = r"(?:\d+(?:~\d+)?|\$|\+\d+|/(?:\\.|[^/\\])*/I?)"
_ADDRESS = own_regex(rf"[\s;{{}}]*(?P<address>{_LINE}(?:\s*,\s*{_LINE})?)?\s*(?P<negated>!?)\s*(?P<command>.?)")
_REGEX = own_regex(r"/((?:\\.|[^/\\])*)/")
_PERL_DELETION = own_regex(r"\s*(?:print\s+unless|next\s+if|print\s+if\s*!)\s*m?/((?:\\.|[^/\\])*)/")
_PERL_BRACES = own_regex(r"(?s)\{(?P<old>(?:\\.|[^}\\])*)\}\s*\{(?P<new>(?:\\.|[^}\\])*)\}\w*")
_PART = r"(?:\\.|(?!\1)[^\\])*"  # up to the delimiter, which is the first group
_SUBSTITUTION = own_regex(rf"(?s)(.)(?P<old>{_PART})\1(?P<new>{_PART})\1\w*")
_TEXT = own_regex(r"(?s)\s*(?:\\\n?)?((?:\\.|[^\\\n])*)")
_ESCAPE = own_regex(r"(?s)\\.")
_REGEX_PIECE = own_regex(r"(?s)\\s[*+]?|\[\[:space:\]\][*+]?|\[(.)\]|\\.|^\^|\$$|.")
_REFERENCE = own_regex(r"(?s)[\\$](\d)|\$\{(\d)\}|\$?&|\\.")


class Changes:
    """The texts that a script replaces, and those that it adds."""

    def __init__(self, script: str, is_extended: bool) -> None:
        self.old: list[str] = []
        self.new: list[str] = []
        self._script = script
        self._is_extended = is_extended  # `(` opens a group, and `\(` is a bracket
        if deletion := _PERL_DELETION.match(script):
            self.old.append(self._literal(deletion[1])[0])
            return
        at = 0
        while at < len(script):
            at = self._read_command(at)

    def _read_command(self, at: int) -> int:
        """Returns where the next one starts."""
        start = _ADDRESS.match(self._script, at)
        assert start
        command = start["command"]
        if command == "s":
            return self._read_substitution(start.end())
        if command in ("d", "c") and not start["negated"]:
            self.old += [self._literal(regex)[0] for regex in _REGEX.findall(start["address"] or "")]
        if command in ("a", "i", "c"):
            return self._read_text(start.end())
        if command in ("d", "{"):
            return start.end()
        return len(self._script)

    def _read_text(self, at: int) -> int:
        text = _TEXT.match(self._script, at)
        assert text
        self.new.append(_ESCAPE.sub(lambda escape: _unescaped(escape[0]), text[1]))
        return text.end()

    def _read_substitution(self, at: int) -> int:
        found = _PERL_BRACES.match(self._script, at) or _SUBSTITUTION.match(self._script, at)
        if not found:
            return len(self._script)
        old, groups = self._literal(found["old"])
        self.old.append(old)
        self.new.append(_REFERENCE.sub(lambda reference: _referred_to(reference, [old, *groups]), found["new"]))
        return found.end()

    def _literal(self, regex: str) -> tuple[str, list[str]]:
        """Roughly the text that a regex matches, and that of each of its groups."""
        opening, closing = ("(", ")") if self._is_extended else ("\\(", "\\)")
        text = ""
        groups: list[str] = []
        unclosed = []
        for piece in _REGEX_PIECE.finditer(regex):
            if piece[0] == opening:
                unclosed.append((len(groups), len(text)))
                groups.append("")
            elif piece[0] == closing and unclosed:
                number, start = unclosed.pop()
                groups[number] = text[start:]
            else:
                text += _matched_by(piece)
        return text, groups


def _matched_by(piece: "Match[str]") -> str:
    if piece[0].startswith(("\\s", "[[:")):
        return "" if piece[0].endswith("*") else " "
    if piece[0] in ("^", "$", "\\b", "\\<", "\\>", "\\Q", "\\E"):
        return ""
    return piece[1] or _unescaped(piece[0])


def _referred_to(reference: "Match[str]", groups: list[str]) -> str:
    if number := reference[1] or reference[2]:
        return groups[int(number)] if int(number) < len(groups) else reference[0]
    if reference[0].startswith("\\"):
        return _unescaped(reference[0])
    return groups[0]


def _unescaped(piece: str) -> str:
    return unescape(piece)[-1]
