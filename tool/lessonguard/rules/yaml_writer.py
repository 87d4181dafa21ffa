"""The YAML writer, and the splice that changes one field of a file and keeps the rest as it is."""

import re
from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    style: str | None
    if re.search("[\r\x85\u2028\u2029]", text):  # only an escape keeps these line breaks what they are
        style = '"'
    elif "\n" in text:
        style = "|"
    else:  # quoted, a regex stays valid YAML whatever is typed into it later
        style = "'" if "\\" in text or text.startswith("^") else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)


def dump(data: dict[str, Any]) -> str:
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 30)
    return text[: -len("...\n")] if text.endswith("\n...\n") else text


def set_field(text: str, key: str, value: Any) -> str:
    """Replace, add or (with None) remove a top-level field. Comments and the other fields stay."""
    crlf = "\r\n" in text
    text = text.replace("\r\n", "\n")
    text += "\n" if text and not text.endswith("\n") else ""
    root = yaml.compose(text, Loader=yaml.BaseLoader)
    if isinstance(root, yaml.MappingNode) and root.flow_style:  # written as JSON
        fields = {**yaml.load(text, Loader=yaml.BaseLoader), key: value}
        return dump({name: field for name, field in fields.items() if field is not None})
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    indent = " " * (pairs[0][0].start_mark.column if pairs else 0)
    name, old = next(((name, node) for name, node in pairs if name.value == key), (None, None))
    if name is None or old is None:
        start = end = _line_end(text, pairs[-1][1]) if pairs else len(text)
        new = _indented(dump({key: value}), indent) if value is not None else ""
    elif (added := _added_items(text, old, value)) is not None:
        start = end = _line_end(text, old)
        new = _indented(re.sub(r"(?m)^  ", "", dump({key: added}).partition("\n")[2]), " " * old.start_mark.column)
    else:
        start, end = name.start_mark.index - len(indent), _line_end(text, old)
        new = _indented(dump({key: value}), indent) if value is not None else ""
        if new.count("\n") == 1 and isinstance(old, yaml.ScalarNode) and old.style not in ("|", ">"):
            new = new[:-1] + text[old.end_mark.index : end]  # the comment on its line
    text = text[:start] + new + text[end:]
    return text.replace("\n", "\r\n") if crlf else text


def _added_items(text: str, old: yaml.Node, value: Any) -> list[Any] | None:
    """The new items, if `value` only extends a block list: its comments can then stay."""
    if not isinstance(old, yaml.SequenceNode) or old.flow_style or not isinstance(value, list):
        return None
    items = yaml.BaseLoader("").construct_sequence(old, deep=True)
    return value[len(items) :] if len(value) > len(items) and value[: len(items)] == items else None


def _line_end(text: str, node: yaml.Node) -> int:
    """Where the last line of a value ends. A block collection's own end mark lies past the comments after it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return text.index("\n", node.end_mark.index - 1) + 1


def _indented(text: str, indent: str) -> str:
    return re.sub(r"(?m)^(?=.)", indent, text)
