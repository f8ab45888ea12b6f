"""Sort documents into classes: by counting listed words, or with learned weights."""

from .labels import make_labels
from .report import classify
from .word_lists import count_words

__all__ = ["classify", "count_words", "make_labels"]
