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
        fields = {**_data(root), key: value}
        return dump({name: field for name, field in fields.items() if field is not None})
    text = _splice(text, (), key, value)
    return text.replace("\n", "\r\n") if crlf else text


def _splice(text: str, parents: tuple[str, ...], key: str, value: Any) -> str:
    mapping: Any = yaml.compose(text, Loader=yaml.BaseLoader)
    for parent in parents:
        mapping = next(node for name, node in mapping.value if name.value == parent)
    pairs = mapping.value if isinstance(mapping, yaml.MappingNode) else []
    indent = " " * (pairs[0][0].start_mark.column if pairs else 0)
    name, old = next(((name, node) for name, node in pairs if name.value == key), (None, None))
    new = _indented(dump({key: value}), indent) if value is not None else ""
    is_block = isinstance(old, yaml.CollectionNode) and not old.flow_style and bool(value)
    if name is None or old is None:
        end = _line_end(text, pairs[-1][1]) if pairs else len(text)
        return text[:end] + new + text[end:]
    if is_block and isinstance(old, yaml.MappingNode) and isinstance(value, dict):
        fields = _data(old)
        for inner in [inner for inner in value | fields if value.get(inner) != fields.get(inner)]:
            text = _splice(text, (*parents, key), inner, value.get(inner))
        return text
    if is_block and isinstance(old, yaml.SequenceNode) and isinstance(value, list):
        return _splice_items(text, old, value)
    start, end = name.start_mark.index - len(indent), _line_end(text, old)
    if new.count("\n") == 1 and isinstance(old, yaml.ScalarNode) and old.style not in ("|", ">"):
        new = new[:-1] + text[old.end_mark.index : end]  # the comment on its line
    return text[:start] + new + text[end:]


def _splice_items(text: str, old: yaml.SequenceNode, items: list[Any]) -> str:
    """Items that stay keep their lines. The others go, and new ones come at the end."""
    rest, dropped = list(items), []
    for node in old.value:
        if rest and _data(node) == rest[0]:
            rest.pop(0)
        else:
            dropped.append((text.rfind("\n", 0, text.rindex("-", 0, node.start_mark.index)) + 1, _line_end(text, node)))
    added = re.sub(r"(?m)^  ", "", dump({"items": rest}).partition("\n")[2]) if rest else ""
    end = _line_end(text, old)
    indent = text[old.start_mark.index - old.start_mark.column :].partition("-")[0]
    text = text[:end] + _indented(added, indent) + text[end:]
    for start, end in reversed(dropped):
        text = text[:start] + text[end:]
    return text


def _data(node: yaml.Node) -> Any:
    return yaml.BaseLoader("").construct_object(node, deep=True)


def _line_end(text: str, node: yaml.Node) -> int:
    """Where the last line of a value ends. A block collection's own end mark lies past the comments after it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return text.index("\n", node.end_mark.index - 1) + 1


def _indented(text: str, indent: str) -> str:
    return re.sub(r"(?m)^(?=.)", indent, text)
