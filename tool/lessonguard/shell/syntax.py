"""Read one simple command from the syntax tree: its words, its redirections and its heredoc."""

from itertools import takewhile

from lessonguard.quickregex import compiled, own_regex
from lessonguard.shell.grammar import parse
from lessonguard.shell.words import CLOSED, Word, escaped_character, read_word, substitutions, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

    from tree_sitter import Node

_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
OUTPUT_OPERATORS = (">", ">>", ">|", "1>", "1>>", "&>", "&>>")
_HEREDOC = own_regex(r"""(?<!<)<<-?[ \t]*(?:'([^'\n]+)'|"([^"\n]+)"|(\\?)([A-Za-z_][\w.-]*))""")
_WINDOWS_FOLDER = r'\b[A-Za-z]:(?:\\[^"\n]{0,260})?(?<!\\)\\(?=")'
_INDENTATION = own_regex(r"(?m)^\t+")
_ESCAPE = own_regex(r"\\([$`\\])")  # in a heredoc, and between backticks
_SUBSTITUTION_TOKEN = own_regex(r"(?s)\\.|`((?:\\.|[^`\\])*)`|\$\(|[()]")


class Stage:
    """One place in a pipeline. A subshell or a loop puts several commands in one place."""

    __slots__ = ("after", "before", "commands")

    def __init__(self, before: "Stage | None" = None) -> None:
        self.commands: list[SimpleCommand] = []
        self.before = before
        self.after: Stage | None = None
        if before:
            self.after = before.after
            before.after = self


class SimpleCommand:
    """A simple command: its words, its redirections, and the text that a heredoc feeds it."""

    __slots__ = (
        "is_expression",
        "language",
        "nodes",
        "opened",
        "prints",
        "redirects",
        "source",
        "stage",
        "starts",
        "stdin",
        "words",
    )

    def __init__(self, words: list[Word], stage: Stage, language: str = "") -> None:
        self.words = words
        self.stage = stage
        self.redirects: list[Word] = []
        self.opened: list[tuple[str, Word]] = []  # each redirection's operator and file
        self.nodes: list[Node] = []  # its own, and the redirections that the grammar hangs further out
        self.starts: list[int] = []  # where in its own node each word starts, in bytes
        self.stdin: str | None = None
        # The rest is for PowerShell and cmd.
        self.language = language
        self.source = b""  # as typed
        self.is_expression = False  # it runs no program
        self.prints: str | None = None
        stage.commands.append(self)

    @property
    def outputs(self) -> list[tuple[str, str]]:
        """Where its standard output goes: operator and file."""
        return [(operator, word.value) for operator, word in self.opened if operator in OUTPUT_OPERATORS]


def parse_script(script: str) -> "Node":
    root = parse(script.encode(errors="replace") + b"\n")
    if root.has_error and "<<" in script:
        repaired = parse(_inline_heredocs(script).encode(errors="replace") + b"\n")
        if not repaired.has_error:
            return repaired
    if root.has_error and ":\\" in script:  # a line for a Windows shell, where `"D:\"` is a whole string
        repaired = parse(compiled(_WINDOWS_FOLDER).sub(r"\g<0>\\", script).encode(errors="replace") + b"\n")
        if not repaired.has_error:
            return repaired
    return root


def _inline_heredocs(script: str) -> str:
    """Rewrite heredocs as here-strings. The grammar fails on `cat <<EOF; ls` and on two in one line."""
    lines = iter(script.split("\n"))

    def inline(match: "Match[str]") -> str:
        delimiter = match[1] or match[2] or match[4]
        body = "\n".join(takewhile(lambda line: line.strip() != delimiter.strip(), lines))
        if match[4] and not match[3]:
            return '<<<"' + body.replace('"', '\\"') + '"'
        return "<<<'" + body.replace("'", "'\\''") + "'"

    return "\n".join(_HEREDOC.sub(inline, line) for line in lines)


def read_command(node: "Node", stage: Stage, redirects: "list[Node]", found: "list[Node]") -> "list[SimpleCommand]":
    """One command, or more where the grammar ran lines together. What is nested in it is added to `found`."""
    if node.type == "test_command":
        found += substitutions(node)
        bracket = Word.of(text_of(node.children[0]))
        expression = Word.of(text_of(node).lstrip("[ "), CLOSED)
        commands = [SimpleCommand([bracket, expression], stage)]
    else:
        commands = _read_words(node, stage, found)
    if len(commands) == 1:
        commands[0].nodes = [node, *redirects]
    found += read_redirects(commands[-1], redirects)
    return commands


def _read_words(node: "Node", stage: Stage, found: "list[Node]") -> "list[SimpleCommand]":
    command = SimpleCommand([], stage)
    commands = [command]
    children = [node] if node.type == "variable_assignment" else node.children
    source = node.text or b""
    offset = node.start_byte
    end = 0  # of the word before
    for child in children:
        if child.type in _REDIRECTS:
            found += read_redirects(command, [child])
            continue
        if child.type == "subshell":  # time (make)
            found.append(child)
            continue
        gap = source[end : child.start_byte - offset]
        word = read_word(child, found)
        if word.typed.chars.startswith("\n"):  # the grammar runs on into a line that starts with a backslash
            command = SimpleCommand([], Stage())
            commands.append(command)
            word = Word.of(word.value.lstrip())
        if command.words and not gap.replace(b"\\\n", b""):
            command.words[-1] += word
        elif child.type != "comment":
            command.words.append(word)
            command.starts.append(child.start_byte - offset)
        end = child.end_byte - offset
    return commands


def read_redirects(command: SimpleCommand, redirects: "list[Node]") -> "list[Node]":
    """Add redirections to a command, and return the substitutions in them."""
    found: list[Node] = []
    for node in redirects:
        if node.type == "file_redirect":
            _read_file_redirect(command, node, found)
        elif node.type == "herestring_redirect" and node.named_children:
            _feed(command, read_word(node.named_children[-1], found))
        elif node.type == "heredoc_redirect":
            command.words += [read_word(child, found) for child in node.children_by_field_name("argument")]
            found += _read_heredoc(command, node)
            found += read_redirects(command, node.children_by_field_name("redirect"))
    return found


def _feed(command: SimpleCommand, here_string: Word) -> None:
    command.stdin = here_string.value
    here_string.hide()
    command.redirects.append(Word.of("<<< ") + here_string)


def _read_file_redirect(command: SimpleCommand, node: "Node", found: "list[Node]") -> None:
    destinations = node.children_by_field_name("destination")
    operator = "".join(text_of(child) for child in node.children if child not in destinations)
    words = [read_word(child, found) for child in destinations]
    # The grammar takes the arguments after a redirection for more destinations.
    target, *arguments = words or [Word.of("")]
    command.words += arguments
    if operator == "<" and node.prev_sibling and text_of(node.prev_sibling) == "<<":
        _feed(command, target)  # after another redirection, the grammar splits a `<<<`
        return
    if "<" in operator:
        target.close()
    command.opened.append((operator, target))
    if text_of(node)[len(operator) :][:1].isspace():
        operator += " "
    command.redirects.append(Word.of(operator) + target)


def _read_heredoc(command: SimpleCommand, node: "Node") -> "list[Node]":
    parts = {child.type: child for child in node.children}
    start = text_of(parts["heredoc_start"]) if "heredoc_start" in parts else ""
    command.redirects.append(Word.of(f"<<{start}"))
    body = ""
    if "heredoc_body" in parts:  # the node leaves out the first line's indentation
        source, inner = node.text or b"", parts["heredoc_body"]
        first = source.rfind(b"\n", 0, inner.start_byte - node.start_byte) + 1
        body = source[first : inner.end_byte - node.start_byte].decode(errors="replace")
    if "<<-" in parts:
        body = _INDENTATION.sub("", body)
    expands = not any(quote in start for quote in "'\"\\")
    command.stdin = body
    if not expands:
        return []
    command.stdin = _ESCAPE.sub(escaped_character, body)
    return expansions(body)


def expansions(text: str) -> "list[Node]":
    """The scripts that `$(...)` and backticks run in text where quotes mean nothing. The grammar misses some."""
    if "`" not in text and "$(" not in text:
        return []
    return [parse_script(script) for script in _substituted_scripts(text)]


def _substituted_scripts(text: str) -> list[str]:
    scripts = []
    depth = 0  # of the brackets in a `$(...)`
    start = 0
    for token in _SUBSTITUTION_TOKEN.finditer(text):
        if not depth:
            if token[1] is not None:
                scripts.append(_ESCAPE.sub(escaped_character, token[1]))
            elif token[0] == "$(":
                start = token.end()
                depth = 1
        elif token[0] in ("$(", "("):
            depth += 1
        elif token[0] == ")":
            depth -= 1
            if not depth:
                scripts.append(text[start : token.start()])
    return scripts
