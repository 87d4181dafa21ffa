"""Shell words, as typed and without their quotes, and where in them a match may start."""

from lessonguard.quickregex import own_regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

    from tree_sitter import Node

HIDDEN = "\u2026"  # stands for text that is only data
OPEN, CLOSED = "1", "0"
SUBSTITUTIONS = ("command_substitution", "process_substitution")
_QUOTES = {"raw_string": 1, "ansi_c_string": 2}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_ESCAPE = own_regex(r"\\(.)")
_BARE_ESCAPE = own_regex(r"\\\n|\\(.)")
_QUOTED_ESCAPE = own_regex(r'\\\n|\\([$`"\\])')


class Text:
    """A string, and for each of its characters whether a match may start there."""

    __slots__ = ("chars", "starts")

    def __init__(self, chars: str, starts: str = OPEN) -> None:
        self.chars = chars
        self.starts = starts * len(chars) if len(starts) == 1 else starts

    def __add__(self, other: "Text") -> "Text":
        return Text(self.chars + other.chars, self.starts + other.starts)


class Word:
    """One argument. `typed` and `plain` abbreviate a substitution, which is a command of its own; `whole` does not."""

    __slots__ = ("plain", "spelled", "typed", "value", "whole")

    def __init__(self, typed: Text, plain: Text, whole: Text) -> None:
        self.typed = typed
        self.plain = plain
        self.whole = whole
        self.value = plain.chars  # what the program receives; `hide` leaves it alone
        self.spelled = whole.chars  # with its quotes; nor does `hide` change this

    @classmethod
    def of(cls, chars: str, starts: str = OPEN) -> "Word":
        text = Text(chars, starts)
        return cls(text, text, text)

    def __add__(self, other: "Word") -> "Word":
        return Word(self.typed + other.typed, self.plain + other.plain, self.whole + other.whole)

    def close(self) -> None:
        """A match may run through this word, but not start in it."""
        self.typed = Text(self.typed.chars, CLOSED)
        self.plain = Text(self.plain.chars, CLOSED)
        self.whole = Text(self.whole.chars, CLOSED)

    def hide(self, keep: int = 0) -> None:
        """This word is data, but for the first `keep` characters, which name an option."""
        if len(self.value) > keep:
            option = Text(self.value[:keep])
            quote = self.typed.chars[-1] if self.typed.chars[-1] in "'\"" else ""
            self.typed = self.whole = option + Text(quote + HIDDEN + quote, CLOSED)
            self.plain = option + Text(HIDDEN, CLOSED)


def join(texts: list[Text]) -> Text:
    """Texts with spaces between. A match may start at a space only if it may start right after it."""
    starts = "".join([(text.starts[:1] or CLOSED) + text.starts for text in texts])
    return Text(" ".join([text.chars for text in texts]), starts[1:])


def text_of(node: "Node") -> str:
    return (node.text or b"").decode(errors="replace")


def unescape(text: str) -> str:
    """Expand the backslash escapes of `$'...'`, `printf` and `echo -e`."""
    return _ESCAPE.sub(lambda match: _ESCAPES.get(match[1], match[0]), text)


def read_word(node: "Node", found: "list[Node]") -> Word:
    """The word that a node spells. The substitutions inside it are added to `found`."""
    kind, source = node.type, text_of(node)
    if kind in SUBSTITUTIONS:
        found.append(node)
        return _substitution(source)
    if kind in _QUOTES:
        inner = source[_QUOTES[kind] : -1]
        if kind == "ansi_c_string":
            inner = unescape(inner)
        typed = Text(source, CLOSED)
        return Word(typed, Text(inner, CLOSED), typed)
    if kind == "string":
        return _double_quoted(node, found)
    if kind in ("concatenation", "command_name", "variable_assignment", "translated_string") and node.child_count:
        return _glue([read_word(child, found) for child in node.children])
    found += substitutions(node)
    if "\\" not in source:
        return Word.of(source)
    return Word(Text(source), Text(_BARE_ESCAPE.sub(escaped_character, source)), Text(source))


def substitutions(node: "Node") -> "list[Node]":
    """The outermost substitutions below a node."""
    found, pending = [], node.named_children[::-1]
    while pending:
        child = pending.pop()
        if child.type in SUBSTITUTIONS:
            found.append(child)
        else:
            pending += child.named_children[::-1]
    return found


def _glue(words: list[Word]) -> Word:
    if len(words) == 1:
        return words[0]
    typed = concatenate([word.typed for word in words])
    plain = concatenate([word.plain for word in words])
    whole = concatenate([word.whole for word in words])
    return Word(typed, plain, whole)


def concatenate(texts: list[Text]) -> Text:
    return Text("".join([text.chars for text in texts]), "".join([text.starts for text in texts]))


def _double_quoted(node: "Node", found: "list[Node]") -> Word:
    source, offset = node.text or b"", node.start_byte
    parts, position = [], 1
    for inner in substitutions(node):
        found.append(inner)
        parts += [_quoted_run(source[position : inner.start_byte - offset]), _substitution(text_of(inner))]
        position = inner.end_byte - offset
    quote = Word(Text('"', CLOSED), Text(""), Text('"', CLOSED))
    return _glue([quote, *parts, _quoted_run(source[position:].removesuffix(b'"')), quote])


def _quoted_run(source: bytes) -> Word:
    typed = Text(source.decode(errors="replace"), CLOSED)
    plain = _QUOTED_ESCAPE.sub(escaped_character, typed.chars)
    return Word(typed, Text(plain, CLOSED), typed)


def _substitution(source: str) -> Word:
    blank = source[: len(source) - len(source.lstrip())]  # inside quotes the grammar counts it in
    source = source.lstrip()
    opening = source[: 1 if source.startswith("`") else 2]
    program, *rest = source[len(opening) : -1].split(None, 1) or [""]
    summary = program[:100]
    if rest:
        summary += f" {HIDDEN}"
    short = Text(blank + opening + summary + source[-1], CLOSED)
    if program == "cat" and rest and rest[0].startswith("<<"):  # the usual way to pass a long text
        body = rest[0].partition("\n")[2].rstrip().rpartition("\n")[0]
        return Word(short, Text(blank + body, CLOSED), short)
    return Word(short, short, Text(blank + opening) + Text(source[len(opening) :], CLOSED))


def escaped_character(match: "Match[str]") -> str:
    """For `sub`. A template would do, but makes the hook import `re`."""
    return match[1] or ""
