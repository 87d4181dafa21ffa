"""Where `lessonguard-hook` starts. A run is over in a few milliseconds, and most of them go to imports.

Python takes as long to find a small module as to run it. So each of ours is loaded straight from the bytecode that
Python has cached for it. Where that is missing or stale, the usual import goes ahead, and renews it.
"""

import builtins
import gc
import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER  # `importlib.util` has it too, but is slow to import

from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

_usual_import = builtins.__import__


def main() -> None:
    gc.disable()  # the process ends before it has made much garbage
    builtins.__import__ = _import
    from lessonguard import hook

    hook.main()


def _import(name: str, globals: "Any" = None, locals: "Any" = None, fromlist: "Any" = (), level: int = 0) -> "Any":
    if name.startswith("lessonguard"):
        module = _loaded(name)
        for part in fromlist or ():
            if not hasattr(module, part):  # as in `from lessonguard import hook`
                _loaded(f"{name}.{part}")
    return _usual_import(name, globals, locals, fromlist, level)


def _loaded(name: str) -> "ModuleType | None":
    """None if the module is left to the usual import."""
    if name in sys.modules:
        return sys.modules[name]
    package_name, _, stem = name.rpartition(".")
    package = _loaded(package_name)
    if package is None or not hasattr(package, "__path__"):
        return None
    module = type(sys)(name)
    folder = package.__path__[0]
    if os.access(f"{folder}/{stem}", os.F_OK):
        module.__path__ = [f"{folder}/{stem}"]
        code = _cached_code(f"{folder}/{stem}", "__init__")
    else:
        code = _cached_code(folder, stem)
    if code is None:
        return None
    sys.modules[name] = module
    try:
        exec(code, vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    setattr(package, stem, module)
    return module


def _cached_code(folder: str, stem: str) -> "CodeType | None":
    """The file's header must name this Python, and the source's time and size (PEP 552)."""
    try:
        source = os.stat(f"{folder}/{stem}.py")
        with open(f"{folder}/__pycache__/{stem}.{sys.implementation.cache_tag}.pyc", "rb", buffering=0) as file:
            cached = file.read()
    except OSError:
        return None
    header = MAGIC_NUMBER + bytes(4) + _field(int(source.st_mtime)) + _field(source.st_size)
    if not cached.startswith(header):
        return None
    code: CodeType = marshal.loads(cached[len(header) :])
    return code


def _field(number: int) -> bytes:
    return (number & 0xFFFFFFFF).to_bytes(4, "little")
