"""The hook's launcher belongs to the installer."""

import os
import subprocess
import sys

import pytest
from project import BIN, ROOT

CURSOR = b'{"cursor_version": "2"}'  # it gets an answer even where there is nothing to say


def test_install_leaves_the_launcher_alone(project):
    project.run("install", "claude")
    assert (BIN / "lessonguard-hook").read_bytes() == (ROOT / "tool/bin/lessonguard-hook").read_bytes()


def test_launcher_starts_through_a_link(tmp_path):
    (tmp_path / "lessonguard-hook").symlink_to(BIN / "lessonguard-hook")
    assert subprocess.run([tmp_path / "lessonguard-hook"], input=CURSOR, capture_output=True).stdout == b"{}\n"


@pytest.mark.parametrize(
    "start", ["#!{} -E", "#!/bin/sh\n'''exec' \"{}\" \"$0\" \"$@\"\n' '''"], ids=["pipx", "a space"]
)
def test_launcher_follows_the_installers_first_line(tmp_path, start):
    folder = tmp_path / "my tools"
    folder.mkdir()
    (folder / "lessonguard-hook").write_bytes((BIN / "lessonguard-hook").read_bytes())
    (folder / "lessonguard-hook.py").write_text(
        start.format(sys.executable) + "\nfrom lessonguard.launch import main\nmain()\n"
    )
    for file in folder.iterdir():
        os.chmod(file, 0o755)
    assert subprocess.run([folder / "lessonguard-hook"], input=CURSOR, capture_output=True).stdout == b"{}\n"
