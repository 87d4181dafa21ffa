"""What programs do to the files that they name, and where they run. Loaded only for a guard that asks."""

from lessonguard.shell.files import DELETES, EDITS, OVERWRITES, READS, REWORKS, SEARCHES
from lessonguard.shell.programs import ARGUMENTS, Program

# Ways of using operands that take more than one effect to tell.
COPIES = "copies"  # the others onto the last, or into it
RENAMES = "renames"  # likewise, and they are gone
SYNCS = "syncs"  # as COPIES, but `folder/` stands for what is in it, and `host:path` lies elsewhere
TEES = "tees"  # its input into each
PATCHES = "patches"  # its input is in the `apply_patch` format
FINDS = "finds"
CONVERTS = "converts"  # `if=` to `of=`
SHOWS = "shows"  # each `REVISION:PATH`, or path

# Languages of the script that a program takes as its first operand.
SED, PERL, OTHER = "sed", "perl", "other"


class FileProgram(Program):
    def __init__(
        self,
        effect: str,
        valued: str = "",
        *,
        idle: str = "",
        in_place: str = "",
        output: str = "",
        language: str = "",
        script_flags: str = "",
        optional: str = "",
    ) -> None:
        super().__init__(ARGUMENTS, f"{valued} {output} {script_flags}", optional=optional)
        self.effect = effect  # on each operand, if any
        self.idle = [*idle.split(), "--help", "--version", "--dry-run"]  # with one of these it has none
        self.in_place = in_place.split()  # with one of these it changes them instead
        self.output = output.split()  # their value is a file that it overwrites
        self.language = language  # its first operand is no file but a script or a pattern,
        self.script_flags = script_flags.split()  # unless one of these gives that


_COPYING = "-t -S --target-directory --suffix"
_CONTEXT = "-A -B -C -m --context --after-context --before-context --max-count"
_ONLY_NAMES = "-l -q -c --files-with-matches --files-without-match --quiet --silent --count"
_PATTERN = "-e -f --regexp --file"
_NO_PATCH = "-s --stat --numstat --shortstat --name-only --name-status --quiet --no-patch"
_FORMATTING = "--config --ignore-path --line-length --exclude --select --ignore --ext --parser"

_TABLE = {
    # Changing
    "tee, sponge": FileProgram(TEES),
    "apply_patch, applypatch": FileProgram(PATCHES),
    "sed, gsed": FileProgram(
        READS, "-l", in_place="-i -I --in-place", optional="-i", language=SED, script_flags="-e -f --expression --file"
    ),
    "perl, ruby": FileProgram("", in_place="-i", optional="-i -M -I -F", language=PERL, script_flags="-e -E"),
    "awk, gawk, mawk": FileProgram(READS, "-F -v -i", in_place="-i", language=OTHER, script_flags="-f -e --file"),
    "yq": FileProgram(READS, "-o -p -I", in_place="-i --inplace --in-place", language=OTHER),
    "cp": FileProgram(COPIES, _COPYING, idle="-n --no-clobber"),
    "ln": FileProgram(COPIES, _COPYING),
    "install": FileProgram(COPIES, f"{_COPYING} -m -o -g --mode --owner --group", idle="-d"),
    "rsync": FileProgram(SYNCS, "-e -f --exclude --include --filter --exclude-from --files-from --rsh", idle="-n"),
    "scp": FileProgram(SYNCS, "-P -i -o -F -J -l -c"),
    "mv": FileProgram(RENAMES, _COPYING),
    "git mv": FileProgram(RENAMES, idle="-n"),
    "git rm": FileProgram(DELETES, idle="-n --cached"),
    "rm, rmdir, unlink, trash, trash-put, rimraf": FileProgram(DELETES),
    "shred": FileProgram(DELETES, "-n -s"),
    "find": FileProgram(FINDS),
    "truncate": FileProgram(OVERWRITES, "-s -r --size --reference"),
    "touch": FileProgram(EDITS, "-d -t -r --date --reference"),
    "dos2unix, unix2dos": FileProgram(REWORKS),
    "patch": FileProgram(REWORKS, "-p -i -d -r --input", output="-o"),
    "dd": FileProgram(CONVERTS),
    "curl": FileProgram("", "-H -d -X -u -A -w -F -m -b -c -e -T", output="-o --output"),
    "wget": FileProgram("", "-P -o -t -T -U", output="-O --output-document"),
    # Formatters
    "prettier, biome, gofmt, gofumpt, goimports, shfmt": FileProgram("", _FORMATTING, in_place="-w --write"),
    "eslint, stylelint, ruff": FileProgram("", _FORMATTING, in_place="--fix"),
    "clang-format, autopep8, yapf": FileProgram("", "--style", in_place="-i --in-place"),
    "black, isort, rustfmt, ruff format": FileProgram(REWORKS, f"{_FORMATTING} -l", idle="--check --check-only --diff"),
    # Printing
    "cat, tac, less, more, rev, strings, zcat, hexdump, paste, column, comm, uniq, fold": FileProgram(READS),
    "head, tail": FileProgram(READS, "-n -c --lines --bytes"),
    "bat, batcat": FileProgram(READS, "-l -r -H --language --line-range --style"),
    "nl, od, xxd": FileProgram(READS, "-b -s -w -l -t -A -N"),
    "base64": FileProgram(READS, "-w"),
    "cut": FileProgram(READS, "-d -f -c -b"),
    "sort": FileProgram(READS, "-k -t -S -T", output="-o --output"),
    "diff": FileProgram(READS, "-U -x -I", idle="-q --brief"),
    "jq": FileProgram(READS, "--indent", language=OTHER, script_flags="-f --from-file"),
    "grep, egrep, fgrep, zgrep, git grep": FileProgram(
        SEARCHES,
        f"{_CONTEXT} -d -D --include --exclude --exclude-dir",
        idle=f"{_ONLY_NAMES} -L",
        language=OTHER,
        script_flags=_PATTERN,
    ),
    "rg, ag, ack": FileProgram(
        SEARCHES,
        f"{_CONTEXT} -g -t -T -M -j -r --glob --type --replace",
        idle=f"{_ONLY_NAMES} --files",
        language=OTHER,
        script_flags=_PATTERN,
    ),
    "git show, git cat-file": FileProgram(SHOWS, idle=f"{_NO_PATCH} -e -t"),
    "git diff, git blame": FileProgram(SEARCHES, "-L -S -G", idle=_NO_PATCH),
    # Of these we need only the flags that take a value
    "git switch": FileProgram("", "-c -C --create --force-create --orphan"),
    "git checkout, git worktree": FileProgram("", "-b -B --orphan --reason"),
    "git restore": FileProgram("", "-s --source"),
    "git clean": FileProgram("", "-e --exclude"),
    "git stash": FileProgram("", "-m"),
}

# The flags that say in which directory a program runs.
_DIRECTORY_FLAGS = {
    "git, go, cargo, ninja": "-C",
    "make, gmake, poetry": "-C --directory",
    "env": "-C --chdir",
    "sudo": "-D --chdir",
    "pnpm": "-C --dir --prefix",
    "npm": "-C --prefix",
    "yarn, bun": "--cwd",
    "uv": "--directory",
    "terraform, tofu": "-chdir",
}

# What these run, runs on another machine or in a container.
REMOTE = {"ssh", "gcloud compute ssh", "vagrant ssh", "fly ssh console", "flyctl ssh console", "railway ssh"}
REMOTE.update(("heroku run", "adb shell", "ansible"))
for _tool in ("kubectl", "oc", "nerdctl", "podman compose", "podman-compose", "pct", "lxc", "incus", "multipass"):
    REMOTE.add(f"{_tool} exec")
for _tool in ("docker", "docker compose", "docker container", "docker-compose", "podman"):
    REMOTE.update((f"{_tool} exec", f"{_tool} run"))

FILE_PROGRAMS: dict[str, FileProgram] = {}
for _names, _program in _TABLE.items():
    FILE_PROGRAMS.update(dict.fromkeys(_names.split(", "), _program))

DIRECTORY_FLAGS: dict[str, list[str]] = {}
for _names, _flags in _DIRECTORY_FLAGS.items():
    DIRECTORY_FLAGS.update(dict.fromkeys(_names.split(", "), _flags.split()))
