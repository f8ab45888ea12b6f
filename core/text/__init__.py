"""From characters to words: everything that knows about scripts and languages."""

from .splitting import split
from .tokens import tokenize

__all__ = ["split", "tokenize"]
