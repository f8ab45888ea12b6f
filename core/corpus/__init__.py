"""Documents and their columns."""

from .documents import Corpus
from .listing import listed
from .rows import export_table
from .selections import selected

__all__ = ["Corpus", "export_table", "listed", "selected"]
