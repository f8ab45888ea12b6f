"""Documents and their columns."""

from .documents import Corpus

__all__ = ["Corpus"]
