"""Files, zips and folders to a corpus, with an account of whatever was left out."""

from .adding import add_texts
from .batch import read

__all__ = ["add_texts", "read"]
