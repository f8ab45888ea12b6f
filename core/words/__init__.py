"""How a text is tokenised and tagged, and how its words are used."""

from .anatomy import tag, word_forms
from .association import collocations, key_words
from .concordance import concordance
from .frequencies import spread, top_ngrams, zipf

__all__ = [
    "collocations",
    "concordance",
    "key_words",
    "spread",
    "tag",
    "top_ngrams",
    "word_forms",
    "zipf",
]
