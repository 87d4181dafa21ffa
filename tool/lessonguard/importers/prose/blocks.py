"""Markdown as a flat list of paragraphs, each with what stands around it."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lessonguard.importers.wording import plain

_SPAN = re.compile(r"`[^`]+`")
_SIGNS = {"\u274c": "Bad: ", "\U0001f6ab": "Bad: ", "\u2705": "Good: "}
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
# Markdown joins lines into a paragraph, but a line that starts with a sign or a label was meant to stand alone.
_OWN_LINE = re.compile(rf"\n(?=[ *]*(?:[{''.join(_SIGNS)}]|[A-Z]\w*\**:\** ))")


@dataclass
class Block:
    """A paragraph, a heading, a list item or a table's cell."""

    text: str
    heading: str = ""
    intro: str = ""  # the first paragraph under its heading
    lead: str = ""  # what introduces its list, or heads its column
    topic: str = ""  # what it may call "it": the cells to its left, its lead, or the heading just above
    is_item: bool = False
    language: str = ""
    code: list[str] = field(default_factory=list)  # the lines of the code blocks that follow it


def hide_code(text: str) -> str:
    """With each code span blanked, so that a regex sees it as one token. Positions stay as they are."""
    return _SPAN.sub(lambda span: "`" + "_" * (len(span[0]) - 2) + "`", text)


def spans(text: str) -> list[str]:
    """What stands between backticks."""
    return [span.strip("` ").removeprefix("$ ") for span in _SPAN.findall(text) if span.strip("` ")]


def read_blocks(markdown: str) -> list[Block]:
    reader = _Reader()
    opened_by = ""
    for token in MarkdownIt().enable("table").disable("inline").parse(markdown):
        reader.read(token, opened_by)
        opened_by = token.type
    return reader.blocks


class _Reader:
    def __init__(self) -> None:
        self.blocks = [Block("")]  # for code that comes before any text
        self.heading = ""
        self.intro = ""
        self.last_text = ""  # at this depth of lists
        self.leads: list[str] = []  # one for each list that is open
        self.columns: list[str] = []
        self.row: list[str] = []

    def read(self, token: Token, opened_by: str) -> None:
        if token.type.endswith("list_open"):
            self.leads.append(self.last_text)
        elif token.type.endswith("list_close"):
            self.last_text = self.leads.pop()
        elif token.type == "table_open":
            self.columns = []
        elif token.type == "tr_open":
            self.row = []
        elif token.type == "fence":
            self.blocks[-1].language = token.info.strip().lower()
            self.blocks[-1].code += token.content.replace("\\\n", " ").splitlines()
        elif token.type == "inline":
            for markup in _OWN_LINE.split(token.content):
                self._add(_text_of(markup), opened_by)

    def _add(self, text: str, opened_by: str) -> None:
        if opened_by == "th_open":
            self.columns.append(text)
            return
        block = Block(text)
        if opened_by == "heading_open":
            self.heading = text
            self.intro = ""
        elif opened_by == "td_open":
            block.lead = self.columns[len(self.row)]
            block.topic = ": ".join(self.row)
            self.row.append(text)
        elif self.leads:
            block.lead = block.topic = self.leads[-1]
            block.is_item = True
        elif self.blocks[-1].text == self.heading:
            block.topic = self.heading
            self.intro = text
        block.heading = self.heading
        block.intro = self.intro
        self.last_text = text
        self.blocks.append(block)


def _text_of(markup: str) -> str:
    text = plain(markup).replace("\u2019", "'")
    label = _SIGNS.get(markup.lstrip("* ")[:1], "")
    return label + _CHECKBOX.sub("", text)
