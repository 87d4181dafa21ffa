"""The program behind another spelling: `git.exe`, `npx prisma@6`, `pnpm prisma`."""

from lessonguard.quickregex import own_regex

_RUN_BINARIES = ("pnpm", "yarn", "bun")  # given a word that is no command of theirs, these run a package's program
_OWN_COMMANDS = (
    "add approve-builds audit bin cache config constraints create dedupe deploy env explain fetch global help i import "
    "info init install install-test licenses link list ln login logout ls npm outdated owner pack patch patch-commit "
    "patch-remove plugin pm policies prune publish rb rebuild recursive remove rm root run run-script search "
    "self-update server set setup show store tag team un uninstall unlink unplug unpublish up update upgrade "
    "upgrade-interactive version view why workspace workspaces"
)
_USUAL_SCRIPTS = "bench build check clean dev e2e fmt format generate lint preview release serve start t test typecheck"
_NO_BINARIES = {*_OWN_COMMANDS.split(), *_USUAL_SCRIPTS.split()}
_PROGRAM_NAME = own_regex(r"[a-z][a-z0-9-]*")
_WINDOWS_ENDINGS = (".exe", ".cmd")


def program_name(word: str, is_launched: bool) -> str:
    """Without its folder, its ending on Windows, and the version that a launcher is asked for."""
    name = word.rpartition("/")[2]
    if name.lower().endswith(_WINDOWS_ENDINGS):
        return name.rpartition("\\")[2].rpartition(".")[0].lower()
    if is_launched:
        return name.partition("@")[0] or name
    return name


def launched_at(program: str, arguments: list[str]) -> int | None:
    """Where the command starts in the arguments of `pnpm prisma migrate` or `yarn workspace api prisma migrate`.

    The line does not tell a package's program from one of the project's scripts. A word that has an operand of its own
    is taken for a program.
    """
    if program not in _RUN_BINARIES:
        return None
    at = 2 if arguments[:1] == ["workspace"] else 0
    if len(arguments) < at + 2:
        return None
    name, following = arguments[at : at + 2]
    if name in _NO_BINARIES or following.startswith("-") or not _PROGRAM_NAME.fullmatch(name):
        return None
    return at
