"""The cheap word test that rules out most guards without a regex or a parser.

Every hook run imports this module, so it imports next to nothing. A *needle* is a run of lower-case ASCII letters and
digits, with a space on each side where the pattern demands a word boundary (`literals.py` derives them).
"""

from lessonguard.event import BASH, EDIT, MCP, PATCH, POWERSHELL, READ, WRITE, Event

Alternatives = list[list[str]]  # all the needles of one of these must be there
Words = list[Alternatives]  # what a guard requires: each of its conditions adds its own alternatives
# By tool, the words of programs that act as it. One that does so only with certain flags has their first letters.
FileWords = dict[str, dict[str, str]]
ANYTHING: Alternatives = [[]]
# Signs that tell much about a command, each with a made-up word that stands for it.
SIGNS = {sign: f"0x{ord(sign):x}" for sign in "$*+>?"}
WILDCARD_NEEDLES = (f" {SIGNS['*']} ", f" {SIGNS['?']} ")
KIND_NEEDLES = {tool: f" 0x{tool.lower()} " for tool in (BASH, EDIT, WRITE, READ)}  # made up too: the tool called
CREATING = "creating"  # stands among an event's tools if it may create a file
_NO_FILES = (">&1", ">&2", ">/dev/null", "> /dev/null", ">\n")  # the last ends an address in a commit message
_WINDOWS_SHELLS = ("powershell", "pwsh", "cmd ", "cmd.exe")
_MOST_DASHES = 1000  # a text with more is taken to have every flag
_PIECE = 1 << 14
_WORD = b"abcdefghijklmnopqrstuvwxyz0123456789"
_GLUE = b"'\"\\"  # the shell removes these, so the pieces around them may be one word: re"set"
_FOLD = bytes(b if b in _WORD else 39 if b in _GLUE else 32 for b in bytes(range(256)).lower())
# Two-character glue, and the four letters that `re.IGNORECASE` equates with an ASCII one.
_SPELLINGS = (("\\\n", "'"), ("$'", "'"), ('$"', "'"))
_LOOKALIKES = (("\u0130", "'i'"), ("\u0131", "'i'"), ("\u017f", "'s'"), ("\u212a", "'k'"))


def _distinct_words(text: str) -> set[str]:
    """Split piece by piece, so that a large text never holds all its words at once."""
    words: set[str] = set()
    start = 0
    while (end := text.find(" ", start + _PIECE)) >= 0:
        words.update(text[start:end].split())
        start = end
    words.update(text[start:].split())
    return words


def flag_word(letter: str) -> str:
    """The made-up word that stands for a letter of a flag."""
    return f"0x2d{letter.lower()}"


def _flag_words(text: str) -> list[str]:
    """For each letter of a flag such as `-rf`, and for the first of one such as `--force`."""
    if text.count("-") > _MOST_DASHES:
        return list(map(flag_word, _WORD.decode()))
    letters: set[str] = set()
    before, *pieces = text.split("-")
    for piece in pieces:
        if not before:
            letters.update(piece.lstrip("'\"\\")[:1])
        elif not before[-1].isalnum() or before[-2:-1] == "\\":  # `\t` may become a blank
            letters.update(piece.partition(" ")[0])
        before = piece
    return [flag_word(letter) for letter in letters if letter.isalnum()]


class Haystack:
    """The words of a text, in every spelling that normalising could give them."""

    __slots__ = ("_absent", "glued", "text", "words")

    def __init__(self, text: str) -> None:
        self._absent: set[str] = set()  # needles that were looked for in vain
        signs = [word for sign, word in SIGNS.items() if sign in text]
        if "python" in text:  # `python -mpytest` runs `pytest`
            text = text.replace(" -m", " -m'")
        for spelling, folded in _SPELLINGS + _LOOKALIKES:
            text = text.replace(spelling, folded)
        self.words = _distinct_words(text.encode("ascii", "replace").translate(_FOLD).decode())
        quoted = [chunk for chunk in self.words if "'" in chunk]
        self.words.difference_update(quoted)
        self.words.update(" ".join(quoted).replace("'", " ").split())
        self.words.update(signs, _flag_words(f" {text}"))
        self.text = f" {' '.join(self.words)} "
        self.glued = " ".join([chunk for chunk in quoted if "'" in chunk.strip("'")]).replace("'", "")

    def has(self, needle: str) -> bool:
        word = needle.strip()
        found = word in self.words if len(needle) == len(word) + 2 else needle in self.text
        return found or word in self.glued

    def meets(self, words: Words) -> bool:
        return all(map(self._meets_one_of, words))

    def _meets_one_of(self, alternatives: Alternatives) -> bool:
        # A guard's alternatives share most of their needles, so one that is absent rules many out.
        for needles in filter(self._absent.isdisjoint, alternatives):
            for needle in needles:
                if not self.has(needle):
                    self._absent.add(needle)
                    break
            else:
                return True
        return False

    def sift(self, needles: list[str]) -> list[int]:
        """The positions of the needles that are here: `has`, without a call for each of thousands."""
        text, glued = self.text, self.glued
        if len(text) > 10_000:  # here a call costs less than a scan
            return [at for at, needle in enumerate(needles) if self.has(needle)]
        if glued:
            return [at for at, needle in enumerate(needles) if needle in text or needle.strip() in glued]
        return [at for at, needle in enumerate(needles) if needle in text]


def haystack_of(event: Event) -> Haystack:
    """Of the call: all that it names and spells, and what kind it is."""
    kind = KIND_NEEDLES.get(event.tool, event.tool)
    if event.language == PATCH:
        kind += KIND_NEEDLES[WRITE]
    text = event.text
    if event.is_command and ("`" in text or "^" in text) and _may_run_on_windows(event):
        text += "\n" + _without_windows_escapes(text)
    return Haystack(f"{kind}\n{event.path or event.directory}\n{text}\n{event.old}")


def _may_run_on_windows(event: Event) -> bool:
    text = event.text.lower()
    return event.language == POWERSHELL or any(name in text for name in _WINDOWS_SHELLS)


def _without_windows_escapes(text: str) -> str:
    for blank in ("`n", "`r", "`t"):
        text = text.replace(blank, " ")
    return text.replace("`", "").replace("^", "")


def watching_tools(event: Event, haystack: Haystack, file_words: FileWords) -> list[str]:
    """The tools whose guards may apply, its own first. By `file_words`, a command may change and print files too."""
    if event.tool.startswith(MCP):
        return [MCP]
    if event.language == PATCH:
        return [EDIT, WRITE, CREATING]
    if event.tool == WRITE:
        return [WRITE, CREATING]
    if not event.is_command:
        return [event.tool]
    if _may_run_on_windows(event):  # the words are those of bash
        return [BASH, *file_words]
    redirects = event.text.count(">") > sum(map(event.text.count, _NO_FILES))
    tools = [BASH]
    for tool, words in file_words.items():
        if (redirects and tool != READ) or _names_program(haystack, words):
            tools.append(tool)
    return tools


def _names_program(haystack: Haystack, words: dict[str, str]) -> bool:
    for word in haystack.words.intersection(words):
        letters = words[word]
        if not letters or not haystack.words.isdisjoint(map(flag_word, letters)):
            return True
    return False
