"""The strict YAML reader. Every scalar stays text, so `no` and `1.10` mean what they say; the schema types them."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from lessonguard.rules.findings import BadFileError, Finding, Keys

MAX_BYTES = 256 * 1024
MAX_DEPTH = 20
_QUOTE_IT = "Put the value in single quotes, where a backslash is just a backslash."
# Fields in which losing the rest of a line to a comment changes what is matched.
_EXACT = {
    "pattern",
    "unless",
    "removes",
    "output",
    "needs",
    "when",
    "should_match",
    "should_not_match",
    "known_misses",
    "wrong",
    "right",
    "routine",
}
# Fields of one line, which a block scalar must not end with a line break.
_ONE_LINE = {
    ("pattern",),
    ("unless",),
    ("removes",),
    ("output",),
    ("needs", "command"),
    ("when", "header"),
    ("message",),
    ("title",),
}
# Lines that spoil a file, though the parser may stumble only further on, each with the remedy.
_STRAY_LINES = {
    "<<<<<<<|>>>>>>>": "Resolve the merge conflict.",
    "```": "Remove the Markdown fence around the text.",
    " *(- |-|(- )?\\w+:)?\u00a0": "Replace the non-breaking spaces with plain ones.",
}


def decode(path: str, content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise BadFileError([Finding(path, 1, "yaml", "The file is larger than 256 KB.", "Shorten its examples.")])
    try:
        return str(yaml.reader.Reader(content).buffer)[:-1].removeprefix("\ufeff")
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        message = f"The file is not plain UTF-8 text ({error.reason})."
        raise BadFileError([Finding(path, line, "yaml", message, "Save it as UTF-8.")]) from None


class YamlReader:
    """`data` is the file's content, and `lines` gives the line of each value by its path of keys."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.lines: dict[Keys, int] = {}
        self.data: Any = None
        self._source = text.split("\n")
        self._findings: list[Finding] = []
        self._events: Iterator[Any] = yaml.parse(text, Loader=yaml.CBaseLoader)
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    value = self._value(event, ())
                    if self.data is not None and value is not None:
                        self._report(event, "The file holds a second document.", "Give each its own file.")
                    self.data = self.data or value
        except yaml.MarkedYAMLError as error:
            raise BadFileError([self._explain(error)]) from None
        if self._findings:
            raise BadFileError(self._findings)

    def _explain(self, error: yaml.MarkedYAMLError) -> Finding:
        mark = error.problem_mark
        if "quoted" in (error.context or ""):  # a quote that is never closed: show where it opens
            mark = error.context_mark
        number = 0
        if mark:
            number = min(mark.line, len(self._source) - 1)
        if stray := next(self._stray_lines(), None):
            number, remedy = stray
        elif "\t" in self._source[number]:
            remedy = "Use spaces, not tabs."
        elif "escape" in (error.problem or ""):
            remedy = _QUOTE_IT
        else:
            remedy = "Check the indentation, and put text that holds : # [ { * or a quote in single quotes."
        return Finding(self.path, number + 1, "yaml", f"This is not valid YAML: {error.problem}.", remedy)

    def _stray_lines(self) -> Iterator[tuple[int, str]]:
        for pattern, remedy in _STRAY_LINES.items():
            for number, line in enumerate(self._source):
                if re.match(pattern, line):
                    yield number, remedy

    def _report(self, event: Any, message: str, remedy: str) -> None:
        self._findings.append(Finding(self.path, event.start_mark.line + 1, "yaml", message, remedy))

    def _value(self, event: Any, keys: Keys) -> Any:
        self.lines.setdefault(keys, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag or len(keys) > MAX_DEPTH:
            message = "Aliases, anchors, tags and deep nesting are not allowed."
            self._report(event, message, "Write the value out, in single quotes if it starts with *, & or !.")
            raise BadFileError(self._findings)
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, keys)
        if isinstance(event, yaml.SequenceStartEvent):
            return self._sequence(keys)
        return self._mapping(keys)

    def _sequence(self, keys: Keys) -> list[Any]:
        items: list[Any] = []
        for event in self._events:
            if isinstance(event, yaml.SequenceEndEvent):
                break
            items.append(self._value(event, (*keys, len(items))))
        return items

    def _mapping(self, keys: Keys) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._events:
            if isinstance(event, yaml.MappingEndEvent):
                break
            key = self._key(event, keys)
            if key in mapping:
                self._report(event, f"`{key}` appears twice.", "Keep one of the two.")
            self.lines[(*keys, key)] = event.start_mark.line + 1
            mapping[key] = self._value(next(self._events), (*keys, key))
        return mapping

    def _key(self, event: Any, keys: Keys) -> str:
        if isinstance(event, yaml.ScalarEvent):
            return str(event.value)
        return str(self._value(event, (*keys, "?")))  # a list or fields as a key, which the schema then refuses

    def _scalar(self, event: Any, keys: Keys) -> str | None:
        value: str = event.value
        if not event.style and value in ("", "~", "null"):
            return None
        if keys and keys[0] in _EXACT:
            self._check_exact(event)
        if event.style in ("|", ">") and keys in _ONE_LINE:
            return value.rstrip("\n")
        return value

    def _check_exact(self, event: Any) -> None:
        """Report valid YAML that does not say what its writer typed."""
        if event.style == '"' and re.search(r"[\x08\x07\x00]", event.value):
            self._report(event, r"In double quotes, \b, \a and \0 become control characters.", _QUOTE_IT)
        end = event.end_mark
        if not event.style and end.line < len(self._source):
            rest = self._source[end.line][end.column :]
            if re.match(r" #[^\s#]", rest):
                message = f"YAML takes `{rest.strip()}` for a comment and drops it."
                self._report(event, message, "Put the value in single quotes, or a space after the #.")
