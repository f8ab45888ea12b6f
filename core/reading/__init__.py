"""Files, zips and folders to a corpus, with an account of whatever was left out."""

from .batch import read

__all__ = ["read"]
