"""Documents and their columns."""

from .conditions import Between
from .documents import Corpus

__all__ = ["Between", "Corpus"]
