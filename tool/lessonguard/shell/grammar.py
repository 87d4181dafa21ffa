"""The tree-sitter parser for bash, loaded without the imports that would take longer than all the rest of a hook run.

This leans on how the two packages are laid out, so pyproject.toml allows only versions that were tried.
"""

import sys
from _frozen_importlib_external import PathFinder  # `importlib.machinery` has it too, but imports `warnings`

from lessonguard.quickregex import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tree_sitter import Node, Parser

# As it loads, tree-sitter fetches a function from each of these modules: one for its queries, and one to name the kinds
# of line in its log. We use neither, so where a module is not imported yet, it gets a placeholder for that moment.
_PLACEHOLDERS: "dict[str, dict[str, Any]]" = {
    "re": {"compile": compiled},
    "enum": {"IntEnum": lambda name, members: type(name, (int,), members)},
}


def _load_core() -> "Any":
    absent = [name for name in _PLACEHOLDERS if name not in sys.modules]
    for name in absent:
        sys.modules[name] = type(sys)(name)
        vars(sys.modules[name]).update(_PLACEHOLDERS[name])
    try:
        return _load_extension("tree_sitter")
    finally:
        for name in absent:
            del sys.modules[name]


def _load_extension(package: str) -> "Any":
    """A package's compiled part alone. Its `__init__` would import `typing` and `importlib.resources`."""
    name = f"{package}._binding"
    if name in sys.modules:
        return sys.modules[name]
    outer: Any = PathFinder.find_spec(package)
    spec: Any = PathFinder.find_spec(name, outer.submodule_search_locations)
    module = spec.loader.create_module(spec)
    spec.loader.exec_module(module)
    return module


_core = _load_core()
_parser: "Parser" = _core.Parser(_core.Language(_load_extension("tree_sitter_bash").language()))


def parse(source: bytes) -> "Node":
    return _parser.parse(source).root_node
