"""The themes of a corpus."""

from .factors import find_topics

__all__ = ["find_topics"]
