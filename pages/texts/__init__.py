"""Texts: load them, and see what they are about."""

from . import documents, overview, read, sizes
from .parameters import VIEW


def show() -> None:
    VIEW.tabs(
        {"load": overview.show, "read": read.show, "list": documents.show, "sizes": sizes.show}
    )
