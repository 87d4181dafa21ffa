"""Print docs/commands.md. `make reference` saves it."""

from collections.abc import Iterator

import click

from lessonguard.cli.main import STAGES, cli

HEAD = """# Commands

`make reference` writes this page from `--help`.

The exit status is 0 for success, 1 for a finding (a failed gate, a guard that fired in `check` or `scan`, an unhealthy
`doctor`) and 2 for a wrong call. `lessonguard-hook` always exits 0. No command prompts without a terminal, and
`NO_COLOR` switches colours off.

For completion, add this to your shell's start-up file. For zsh, write `zsh_source`.

```sh
eval "$(_LESSONGUARD_COMPLETE=bash_source lessonguard)"
```"""


def sections(parent: click.Context, names: list[str]) -> Iterator[str]:
    for name in names:
        command = parent.command.get_command(parent, name)
        context = click.Context(command, parent, name)
        yield f"### {context.command_path.removeprefix('lessonguard ')}\n\n```text\n{command.get_help(context)}\n```"
        if isinstance(command, click.Group):
            yield from sections(context, command.list_commands(context))


print(HEAD)
for stage, commands in STAGES.items():
    root = click.Context(cli, info_name="lessonguard", terminal_width=100)
    print(f"\n## {stage}", *sections(root, list(commands)), sep="\n\n")
