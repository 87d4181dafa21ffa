"""Failures that we expect. Each message gives the cause and the remedy."""


class UserError(Exception):
    """Something that the user can put right."""

    status = 1


class WrongCallError(UserError):
    """The command was called with something that it cannot use."""

    status = 2
