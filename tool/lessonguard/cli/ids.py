"""The arguments that name a guard or a lesson."""

import click


def without_handle(text: str) -> str:
    """People copy an id from the message that the agent got, where it stands as `[lesson:ID]`."""
    return text.removeprefix("[").removeprefix("lesson:").removesuffix("]")


id_argument = click.argument("id", type=without_handle)
ids_argument = click.argument("ids", metavar="ID...", nargs=-1, required=True, type=without_handle)
