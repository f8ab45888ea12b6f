"""The simplest classifier: positive words minus negative words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ..text.tokens import Tokens
from ..words.frequencies import find_phrase
from .labels import Labels

POSITIVE, NEGATIVE = ("good", "excellent"), ("bad", "worst")


class WordCount(NamedTuple):
    positive: np.ndarray
    negative: np.ndarray
    entries: pl.DataFrame  # each listed word, and how often it occurs

    @property
    def scores(self) -> np.ndarray:
        return self.positive - self.negative

    def guesses(self, labels: Labels) -> np.ndarray | None:
        """With two classes, the one for each document. A tie goes to the commoner class."""
        if len(labels.classes) != 2:
            return None
        commoner = np.bincount(labels.codes[labels.labelled]).argmax()
        return np.where(self.scores == 0, commoner, self.scores > 0)


def count_words(
    tokens: Tokens, positive: Sequence[str] = POSITIVE, negative: Sequence[str] = NEGATIVE
) -> WordCount:
    """Entries may be phrases, and count even if they are stop words."""
    offsets = tokens.require_terms().unfiltered.offsets
    totals, entries = [], []
    for side, listed in (("Positive", positive), ("Negative", negative)):
        # Two entries with one stem would count the same word twice.
        distinct = {tuple(w.term for w in tokens.analyzer.read(entry)): entry for entry in listed}
        found = [find_phrase(tokens, entry)[0] for entry in distinct.values()]
        entries += [
            (entry, side, len(at)) for entry, at in zip(distinct.values(), found, strict=True)
        ]
        totals.append(np.diff(np.searchsorted(np.sort(np.concatenate([[], *found])), offsets)))
    columns = {"Word": pl.String, "List": pl.String, "Count": pl.Int64}
    return WordCount(totals[0], totals[1], pl.DataFrame(entries, columns, orient="row"))
