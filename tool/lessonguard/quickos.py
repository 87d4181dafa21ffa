"""`os` for the modules that the hook loads. The real one takes a quarter of a silent call to import.

It spends that on abstract classes which the hook never uses. This one has the same system calls, from `posix`, and the
library's own `os.path`. Asking it for anything else, such as `os.environ`, imports the real one and hands that on.
"""

import sys

__all__ = ["home_folder", "make_folder", "os"]

TYPE_CHECKING = False
if TYPE_CHECKING or sys.platform == "win32":
    import os
else:
    import posix

    def _from_real_os(name: str) -> object:
        return getattr(__import__("os"), name)

    def _fsdecode(name: bytes) -> str:
        return name.decode(sys.getfilesystemencoding(), "surrogateescape")

    def _getenv(name: str, default: str | None = None) -> str | None:
        value = posix.environ.get(name.encode())
        if value is None:
            return default
        return _fsdecode(value)

    os = type(sys)("os")
    vars(os).update(vars(posix), __getattr__=_from_real_os, fsdecode=_fsdecode, getenv=_getenv, sep="/")
    os.SEEK_SET, os.SEEK_CUR, os.SEEK_END = range(3)
    del os.environ  # that of `posix` holds bytes
    if sys.modules.setdefault("os", os) is os:
        __import__("posixpath")  # it imports `os`, and so gets this one
        del sys.modules["os"]
    os.path = sys.modules["posixpath"]


def home_folder() -> str:
    """`expanduser`, which needs the real `os`, is left for where HOME does not decide."""
    if sys.platform != "win32" and (home := os.getenv("HOME")):
        return home
    return os.path.expanduser("~")


def make_folder(path: str, mode: int = 0o777) -> None:
    """`os.makedirs`, which needs the real `os`, is left for a folder whose parent is missing too."""
    if os.path.isdir(path):
        return
    try:
        os.mkdir(path, mode)
    except OSError:
        os.makedirs(path, mode, exist_ok=True)
