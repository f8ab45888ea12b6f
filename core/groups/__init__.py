"""How groups of documents differ, and what changes over time."""

from .comparison import compare
from .matching import containing

__all__ = ["compare", "containing"]
