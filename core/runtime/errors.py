"""The one error that users are meant to see."""

from collections.abc import Mapping
from typing import Any, TypeVar

Option = TypeVar("Option")


class InputError(ValueError):
    """Something that the user can mend. The message is a sentence with the cause and the remedy.

    It may quote users' text, so it is always shown literally, never as Markdown.
    """


def choose(table: Mapping[Any, Option], name: object, what: str) -> Option:
    """The entry that the user named."""
    if name not in table:
        names = ", ".join(map(str, table))
        raise InputError(f"There is no {what} called “{name}”: use one of {names}.")
    return table[name]
