"""The bag of words: how often each term occurs in each document."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from ..runtime.arrays import kept_offsets
from ..runtime.errors import InputError
from ..text import ngrams as grams
from ..text.tokens import Tokens, count_matrix

# A term's count, its spelling and its place in the sort, per token and order.
_TERM_BYTES = 70


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    matrix: sparse.csc_array
    vocabulary: pl.Series

    @property
    def document_frequency(self) -> np.ndarray:
        return np.diff(self.matrix.indptr)

    @cached_property
    def corpus_frequency(self) -> np.ndarray:
        return self.matrix.sum(axis=0)

    def columns(self, kept: np.ndarray) -> "Counts":
        return Counts(self.matrix[:, kept], self.vocabulary.gather(kept))

    def find(self, terms: list[str]) -> np.ndarray:
        """Each term's column, or -1."""
        return find_sorted(self.vocabulary, pl.Series(terms, dtype=pl.String))


def find_sorted(vocabulary: pl.Series, words: pl.Series) -> np.ndarray:
    """Each word's row in a sorted vocabulary, or -1."""
    if vocabulary.is_empty():
        return np.full(len(words), -1)
    rows = vocabulary.search_sorted(words).clip(0, len(vocabulary) - 1)
    return np.where((vocabulary.gather(rows) == words).to_numpy(), rows.cast(pl.Int32), -1)


def _within(matrix: sparse.csc_array, fewest: float, most: float) -> np.ndarray:
    frequency = np.diff(matrix.indptr)
    return np.flatnonzero((frequency >= fewest) & (frequency <= most))


def count_terms(
    tokens: Tokens, ngrams: tuple[int, int] = (1, 1), min_df: float = 1, max_df: float = 1.0
) -> Counts:
    """As in scikit-learn, a whole-number limit counts documents and a float is a share of them."""
    shortest, longest = ngrams
    if not 1 <= shortest <= longest:
        raise InputError("Give n-gram lengths from 1 up, the shorter one first.")
    tokens.require_terms()
    fewest, most = (df * len(tokens) if isinstance(df, float) else df for df in (min_df, max_df))
    parts = []
    if shortest == 1:
        words, kept = Counts(tokens.counts, tokens.vocabulary), _within(tokens.counts, fewest, most)
        parts.append(words if len(kept) == len(tokens.vocabulary) else words.columns(kept))
    if longest > 1:
        grams.require_room(len(tokens.ids), longest, _TERM_BYTES)
        for n, order in enumerate(grams.orders(tokens, longest), 2):
            if n >= shortest:
                ends = np.flatnonzero(order.ids >= 0)
                offsets = kept_offsets(tokens.offsets, ends)
                matrix = count_matrix(order.ids[ends], offsets, len(order.times))
                kept = _within(matrix, fewest, most)
                spelled = grams.spell_out(tokens, order.position[kept], n)
                parts.append(Counts(matrix[:, kept], spelled))

    counts = parts[0]
    if len(parts) > 1:
        terms = pl.concat([part.vocabulary for part in parts], rechunk=True)
        joined = Counts(sparse.hstack([part.matrix for part in parts], format="csc"), terms)
        counts = joined.columns(terms.arg_sort().to_numpy())
    if counts.vocabulary.is_empty():
        raise InputError(
            "No term is left with these limits: widen the document frequencies, "
            "or allow shorter n-grams."
        )
    return counts
