"""Sort documents into classes: by counting listed words, or with learned weights."""

from .labels import make_labels
from .learning import classify
from .tone import explain_sentiment, sentiment, sentiment_verdicts
from .word_lists import count_lexicon, count_words

__all__ = [
    "classify",
    "count_lexicon",
    "count_words",
    "explain_sentiment",
    "make_labels",
    "sentiment",
    "sentiment_verdicts",
]
