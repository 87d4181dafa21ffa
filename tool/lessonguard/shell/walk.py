"""Walk a shell script's syntax tree, and list its simple commands with their pipes and the structure around them."""

from lessonguard.shell.structure import BRANCHES, END, FUNCTION, GROUP, LOOP, NEXT, OPERATORS, PIPES, SUBSHELL, Block
from lessonguard.shell.syntax import SimpleCommand, Stage, expansions, parse_script, read_command, read_redirects
from lessonguard.shell.words import SUBSTITUTIONS, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    Step = SimpleCommand | Block | str
    # A step, or a node that is still to be read, with its place in a pipeline and the redirections that apply to it.
    Visit = Step | tuple[Node, Stage | None, list[Node]]

_COMMANDS = (
    "command",
    "test_command",
    "declaration_command",
    "unset_command",
    "variable_assignments",
    "variable_assignment",
)
_BLOCKS = {
    "compound_statement": GROUP,
    "subshell": SUBSHELL,
    "command_substitution": SUBSHELL,
    "process_substitution": SUBSHELL,
    "if_statement": BRANCHES,
    "while_statement": LOOP,
    "for_statement": LOOP,
    "c_style_for_statement": LOOP,
    "case_statement": LOOP,
    "case_item": LOOP,
    "function_definition": FUNCTION,
}


def steps_of(script: str, stage: Stage | None = None) -> "Iterator[Step]":
    """In the order of running. The walk keeps its own stack, as scripts can nest thousands deep."""
    pending: list[Visit] = [(parse_script(script), stage, [])]
    while pending:
        visit = pending.pop()
        if isinstance(visit, tuple):
            pending += reversed(_inside(*visit))
        else:
            yield visit


def _is_command(node: "Node") -> bool:
    if node.type == "redirected_statement":
        return node.child_by_field_name("body") is None  # as in `> file`
    return node.type in _COMMANDS


def _substituted(nodes: "list[Node]") -> "list[Visit]":
    inner: list[Visit] = []
    for node in nodes:
        inner += [Block(SUBSHELL), (node, None, []), END]
    return inner


def _inside(node: "Node", stage: Stage | None, redirects: "list[Node]") -> "list[Visit]":
    """What a node stands for."""
    kind = node.type
    if _is_command(node):
        found: list[Node] = []
        commands = read_command(node, stage or Stage(), redirects, found)
        return [*_substituted(found), *commands]
    if kind == "redirected_statement":
        return _redirected(node, stage or Stage(), redirects)
    if kind == "pipeline":
        return _pipeline(node, stage or Stage(), redirects)
    if kind == "list":
        return _list(node, stage, redirects)
    if kind in ("comment", "heredoc_body"):
        return []
    if kind in SUBSTITUTIONS:
        return _substitution(node, redirects)
    return _group(node, stage, redirects)


def _substitution(node: "Node", redirects: "list[Node]") -> "list[Visit]":
    if text_of(node).lstrip().startswith("`"):  # the grammar fuses `a` `b`
        return _substituted(expansions(text_of(node)))
    return _group(node, None, redirects)


def _group(node: "Node", stage: Stage | None, redirects: "list[Node]") -> "list[Visit]":
    if node.type == "negated_command":
        return ["!", (node.children[-1], stage, redirects)]
    inner: list[Visit] = []
    for child in node.children:
        if child.is_named:
            inner += [NEXT, (child, stage, [])]
        elif child.type in OPERATORS:
            inner.append(child.type)
    if redirects:
        redirected = SimpleCommand([], Stage())
        found = read_redirects(redirected, redirects)
        return [*_substituted(found), Block(_BLOCKS.get(node.type, GROUP), redirected), *inner, END]
    if node.type in _BLOCKS:
        return [Block(_BLOCKS[node.type]), *inner, END]
    return inner


def _pipeline(node: "Node", stage: Stage, redirects: "list[Node]") -> "list[Visit]":
    children = [child for child in node.named_children if child.type != "comment"]
    inner: list[Visit] = []
    for child in children[:-1]:
        inner += [(child, stage, []), "|"]
        stage = Stage(stage)
    if children:
        inner.append((children[-1], stage, redirects))
    return inner


def _list(node: "Node", stage: Stage | None, redirects: "list[Node]") -> "list[Visit]":
    """The grammar hangs a redirection, and the pipe after it, on a whole `a && b`: they belong to b."""
    is_fed = stage is not None and stage.before is not None  # a pipe into the list feeds its start
    last = node.named_children[-1]
    inner: list[Visit] = []
    for child in node.children:
        if child == last:
            inner.append((child, None if is_fed else stage, redirects))
        elif child.is_named:
            inner.append((child, stage if is_fed else None, []))
        elif child.type in OPERATORS:
            inner.append(child.type)
    return inner


def _redirected(node: "Node", stage: Stage, outer: "list[Node]") -> "list[Visit]":
    body, *redirects = node.named_children
    inner: list[Visit] = [(body, stage, redirects + outer)]
    for redirect in redirects:
        if redirect.type == "heredoc_redirect":
            inner += _rest_of_line(redirect, stage)
    return inner


def _rest_of_line(heredoc: "Node", stage: Stage) -> "list[Visit]":
    """The grammar keeps it inside the heredoc."""
    inner: list[Visit] = []
    for child in heredoc.children:
        if child.type == "pipeline" and child.children[0].type in PIPES:
            inner += ["|", (child, Stage(stage), [])]
        elif child.type in ("&&", "||"):
            inner.append(child.type)
    for child in heredoc.children_by_field_name("right"):
        inner.append((child, None, []))
    return inner
