"""The `lessonguard` command. A subcommand's module is imported only when it runs, which keeps `--help` quick."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

from lessonguard import __version__
from lessonguard.errors import BUG, CLOSED_PIPE, INTERRUPTED, UserError

STAGES = {
    "Set up": {
        "init": "Set up guards and agents, and learn from your history.",
        "install": "Add the hook to your coding agents.",
        "uninstall": "Take the hook out again.",
        "doctor": "Prove that guards are live.",
        "ci": "Write a workflow that verifies guards.",
    },
    "Record": {
        "learn": "Record a mistake, or a rule of your team.",
        "archive": "Retire a lesson, which silences its guard.",
        "import": "Propose guards from instruction files, or from another tool.",
        "mine": "Find lessons in your agents' transcripts.",
    },
    "Propose": {
        "dream": "Turn lessons into proposed guards.",
        "propose": "Propose a guard that you wrote.",
    },
    "Review": {
        "review": "Decide on drafts and proposals, one card and one key at a time.",
        "edit": "Change a draft, a proposal or a live guard.",
        "proposals": "List the open proposals.",
        "show": "Show the card of a draft, a proposal or a guard.",
        "accept": "Merge drafts and proposals, after running the gate again.",
        "reject": "Turn drafts and proposals down.",
        "reopen": "Undo a rejection.",
        "verify": "Run the gate on the working tree.",
    },
    "Run": {
        "check": "Say which guards fire on an input, and why.",
        "scan": "Apply edit guards to a staged change or to commits.",
        "compile": "Rebuild or export the index that the hook reads.",
        "list": "List guards and lessons.",
    },
    "Measure": {
        "replay": "Run guards over past calls.",
        "stats": "Show whether the guards help.",
        "feedback": "Judge a fire, or report a miss.",
        "promote": "Propose another action for a guard.",
        "disable": "Propose to switch a guard off.",
        "enable": "Propose to switch it on again.",
        "mute": "Silence a guard for you alone.",
        "unmute": "Let it fire for you again.",
    },
    "Share": {
        "sets": "Add, update and remove shared sets of guards.",
    },
}
# `--help` leads with these, in this order, and lists the others by stage.
EVERY_DAY = ("init", "review", "learn", "edit", "check", "list", "doctor")
COMMANDS = {name: summary for commands in STAGES.values() for name, summary in commands.items()}


@contextmanager
def _own_statuses() -> Iterator[None]:
    """Give these failures their own exit status. Click would exit 1, which we keep for a finding."""
    try:
        yield
    except BrokenPipeError:
        # Python flushes both streams once more as it ends.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(CLOSED_PIPE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except click.Abort as abort:
        if isinstance(abort.__context__, KeyboardInterrupt):  # at a prompt
            sys.exit(INTERRUPTED)
        raise
    except EOFError as error:  # a prompt turns its own into Abort
        sys.exit(_report_bug(error))


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _own_statuses():  # --help and --version print here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _own_statuses():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"lessonguard.cli.{cmd_name}_command").command
        command.name, command.short_help = cmd_name, COMMANDS[cmd_name]
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            message = f"No such command {args[0]!r}."
            if near := get_close_matches(args[0], COMMANDS, 1):
                message += f" Did you mean {near[0]!r}?"
            ctx.fail(message)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Every day"):
            formatter.write_dl([(name, COMMANDS[name]) for name in EVERY_DAY])
        rows = []
        for stage, commands in STAGES.items():
            others = [name for name in commands if name not in EVERY_DAY]
            rows.append((stage, ", ".join(others)))
        with formatter.section("More commands"):
            formatter.write_dl(rows)
        formatter.write_paragraph()
        formatter.write_text("`lessonguard COMMAND --help` explains each of them.")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="lessonguard")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Turn the mistakes of coding agents into reviewed guards that warn them next time.

    Start with `lessonguard init`.
    """
    if os.environ.get("NO_COLOR"):
        ctx.color = False


def main() -> None:
    """The one place where a failure becomes a message and an exit status."""
    # A command keeps most of what it makes until it ends, so frequent searches for garbage only cost time.
    gc.set_threshold(100_000, 50, 100)
    atexit.register(gc.freeze)  # spares the last search, as Python ends
    if sys.platform == "win32":
        _prepare_windows()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        # Left to itself, click would put the value of `$TOKEN` into a lesson on Windows.
        cli(prog_name="lessonguard", windows_expand_args=False)
    except SystemExit:
        raise
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (UserError, OSError) as error:
        from lessonguard.cli.output import warn

        remedy = "" if isinstance(error, UserError) else ". Check its permissions and the disk's free space."
        warn(f"Error: {error}{remedy}")
        _blame_old_git(error)
        sys.exit(getattr(error, "status", 1))
    except BaseException as error:
        sys.exit(_report_bug(error))


def _prepare_windows() -> None:
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # for the shells and scripts that we start
    for stream in filter(None, (sys.stdin, sys.stdout, sys.stderr)):
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]


def _blame_old_git(error: Exception) -> None:
    """An old git fails in ways that look like other faults, such as a missing branch."""
    from lessonguard.cli.output import warn
    from lessonguard.repo.git_version import too_old

    cause = too_old()
    if cause and cause not in str(error):
        warn(cause)


def _report_bug(error: BaseException) -> int:
    from lessonguard.cli.crash_log import describe_bug

    click.echo(describe_bug(error), err=True)
    return BUG
