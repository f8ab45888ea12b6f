"""Compare: how groups differ, and what changes over time."""

from . import measures
from .parameters import VIEW


def show() -> None:
    VIEW.tabs({"measures": measures.show})
