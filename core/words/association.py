"""Words that go together (collocations), and words that set texts apart (key words)."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import xlogy

from ..runtime.arrays import divide, largest
from ..runtime.errors import InputError, choose
from ..text.ngrams import orders
from ..text.tokens import Tokens
from .frequencies import stop_word_flags

MEASURES = {"likelihood": "Log-likelihood", "pmi": "PMI", "t": "t-score"}


def log_likelihood(
    both: np.ndarray, row: np.ndarray, column: np.ndarray | float, total: float
) -> np.ndarray:
    """Dunning's G² for 2 x 2 tables, from one cell and its margins."""
    cells = [
        (both, row, column),
        (row - both, row, total - column),
        (column - both, total - row, column),
        (total - row - column + both, total - row, total - column),
    ]
    # A word paired with itself can overfill its table, leaving cells or margins at 0 or below.
    terms = [
        xlogy(n, divide(n * total, a * b))
        for n, a, b in ((np.maximum(n, 0) * (a * b > 0), a, b) for n, a, b in cells)
    ]
    return 2 * np.sum(terms, axis=0)


@dataclass(frozen=True, eq=False)
class Collocations:
    words: Tokens
    first: np.ndarray
    second: np.ndarray
    count: np.ndarray
    scores: dict[str, np.ndarray]

    def top(self, measure: str = "likelihood", k: int = 50, word: str = "") -> pl.DataFrame:
        """The strongest pairs, or those that hold `word`."""
        choose(MEASURES, measure, "measure")
        # G² is also large for words that avoid each other.
        wanted = self.scores["pmi"] > 0
        if typed := self.words.analyzer.terms(word):
            term = self.words.index.get(typed[0], -1)
            wanted &= (self.first == term) | (self.second == term)
        rows = np.flatnonzero(wanted)
        rows = rows[largest(self.scores[measure][rows], k)]
        spell = self.words.vocabulary.gather
        pair = spell(self.first[rows]) + " " + spell(self.second[rows])
        scores = {MEASURES[name]: values[rows] for name, values in self.scores.items()}
        return pl.DataFrame({"Pair": pair, "Count": self.count[rows], **scores})


def collocations(tokens: Tokens, min_count: int = 3) -> Collocations:
    """Adjacent pairs. Stop words rule a pair out; they never make distant words neighbours."""
    words = tokens.require_terms().unfiltered
    pairs, is_stop = next(orders(words, 2)), stop_word_flags(tokens)
    kept = (pairs.times >= min_count) & ~is_stop[pairs.context] & ~is_stop[pairs.word]
    first, second, count = pairs.context[kept], pairs.word[kept], pairs.times[kept]
    frequency, total, seen = words.frequencies.astype(float), len(words.ids), count.astype(float)
    expected = frequency[first] * frequency[second] / total
    scores = {
        "likelihood": log_likelihood(seen, frequency[first], frequency[second], total),
        "pmi": np.log2(seen / expected),
        "t": (seen - expected) / np.sqrt(seen),
    }
    return Collocations(words, first, second, count, scores)


def key_words(
    tokens: Tokens, a_side: str | int, b_side: str | int | None = None, column: str | None = None
) -> pl.DataFrame:
    """Terms by how surely their rates differ between two sides.

    A side is a value of `column` or, with no column, a document's row. Side B defaults to the rest.
    """
    values = tokens.corpus.column(column) if column else pl.int_range(len(tokens), eager=True)
    first = values.eq_missing(a_side).to_numpy()
    second = ~first if b_side is None else values.eq_missing(b_side).to_numpy()
    if (first & second).any():
        raise InputError("Both sides are the same: choose two different ones.")
    a, b = (group.astype(np.int32) @ tokens.require_terms().counts for group in (first, second))
    if not a.any() or not b.any():
        raise InputError("One side has no words: choose another, or add or split texts.")
    used = np.flatnonzero(a + b)
    a, b = a[used].astype(float), b[used].astype(float)
    # Half an occurrence stands in for none, so that every ratio is finite.
    rate_a, rate_b = np.maximum(a, 0.5) / a.sum(), np.maximum(b, 0.5) / b.sum()
    return pl.DataFrame(
        {
            "Term": tokens.vocabulary.gather(used),
            "Typical of": np.where(a / a.sum() >= b / b.sum(), "A", "B"),
            "Count in A": a.astype(np.int64),
            "Count in B": b.astype(np.int64),
            "Log-likelihood": log_likelihood(a, a + b, a.sum(), a.sum() + b.sum()),
            "Log ratio": np.log2(rate_a / rate_b),
        }
    ).sort("Log-likelihood", descending=True, maintain_order=True)
