"""The themes of a corpus."""

from .finding import find_topics

__all__ = ["find_topics"]
