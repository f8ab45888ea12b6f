"""Files, zips and folders to a corpus, with an account of whatever was left out."""

from .batch import Reading, read, read_files
from .formats import EXTENSIONS
from .tables import TableChoice, TablePreview
from .text import decode

__all__ = ["EXTENSIONS", "Reading", "TableChoice", "TablePreview", "decode", "read", "read_files"]
