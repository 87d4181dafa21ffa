"""Read a file only if it is small enough. Nothing is cut short, so what was read is safe to write back."""

import os
from pathlib import Path

from lessonguard.rules.findings import BadFileError, Finding

MB = 1024 * 1024
MAX_FILE = 8 * MB  # the largest file of ours, the pin of a set of 10,000 guards, is a third of this


class TooLargeError(BadFileError, ValueError):
    """It is a ValueError too, so that code which passes over a damaged file does the same with a huge one."""

    def __init__(self, path: str, limit: int = MAX_FILE) -> None:
        message = f"The file is larger than {limit // MB} MB, so it was not read."
        super().__init__([Finding(path, 1, "size", message, "Shorten it, or move it elsewhere.")])


def read_whole(file: Path | str, limit: int = MAX_FILE, name: str = "") -> bytes:
    """`name` is what the error calls the file."""
    with open(file, "rb") as stream:
        size = os.fstat(stream.fileno()).st_size
        if size > limit:
            raise TooLargeError(name or str(file), limit)
        content = stream.read(size + 1)
        if len(content) > size:  # a pipe tells no size, and a file can grow
            content += stream.read(limit - size)
    if len(content) > limit:
        raise TooLargeError(name or str(file), limit)
    return content
