"""The rows of the table in `operands` for PowerShell and cmd. They count only in those shells."""

from lessonguard.shell.files import DELETES, EDITS, OVERWRITES, READS, SEARCHES
from lessonguard.shell.programs.operands import COPIES, RENAMES, TEES, FileProgram


class Cmdlet(FileProgram):
    def __init__(self, effect: str, positions: str = "-path", *, appends: bool = False, output: str = "") -> None:
        super().__init__(effect, output=output)
        self.positions = positions.split()  # the parameters that its unnamed arguments fill
        self.appends = appends
        self.takes_listing = effect in (DELETES, READS, SEARCHES, COPIES, RENAMES)  # its paths may come down a pipe


LISTING = ("get-childitem", "gci", "dir", "ls", "get-item", "gi")
_TABLE = {
    "remove-item, ri, rm, rmdir, rd, del, erase": Cmdlet(DELETES),
    "set-content, out-file, tee-object, tee": Cmdlet(TEES, "-path -value"),
    "add-content, ac": Cmdlet(TEES, "-path -value", appends=True),
    "clear-content, clc, export-csv": Cmdlet(OVERWRITES),
    "new-item, ni": Cmdlet(EDITS),
    "copy-item, cpi, copy, cp, xcopy": Cmdlet(COPIES, "-path -destination"),
    "move-item, mi, move, mv": Cmdlet(RENAMES, "-path -destination"),
    "rename-item, rni, ren, rename": Cmdlet(RENAMES, "-path -newname"),
    "get-content, gc, cat, type, import-csv": Cmdlet(READS),
    "select-string, sls, findstr": Cmdlet(SEARCHES, "-pattern -path"),
    "invoke-webrequest, iwr, invoke-restmethod, irm": Cmdlet("", "-uri", output="-outfile"),
    ", ".join(LISTING): Cmdlet("", "-path -filter"),
}

CMDLETS: dict[str, Cmdlet] = {}
for _names, _cmdlet in _TABLE.items():
    CMDLETS.update(dict.fromkeys(_names.split(", "), _cmdlet))
