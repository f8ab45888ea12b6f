"""What the model sees of a document. Nothing here looks at labels or at other documents."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from ..embeddings.pooling import default_vectors, embed, lookup, query_vectors
from ..runtime.errors import InputError, choose
from ..terms.counts import count_terms, find_sorted
from ..terms.weights import Weighting
from ..text.analyzer import Word
from ..text.ngrams import runs
from ..text.tokens import Tokens

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_NEGATIONS = (
    "not no nor never none nothing nobody neither nowhere without cannot "
    "ne pas non jamais ni rien sans nicht nichts kein keine keinen keinem keiner keines nie ohne "
    "nunca nada sin não nem sem mai senza niet geen nooit inte ikke ei не нет ни नहीं 不 没 没有 ない"
)
NEGATIONS = frozenset(_NEGATIONS.split())
_LONGEST_LISTED = 5


class Recipe(NamedTuple):
    label: str
    weighting: Weighting
    longest: int = 1
    min_df: int = 1
    # Scale each term by how unevenly the classes use it, after Wang and Manning (2012).
    by_class: bool = False


FEATURES = {
    "tfidf": Recipe("TF-IDF", Weighting("log", "smooth", "l2")),
    "ngrams": Recipe("n-grams: TF-IDF of words and pairs", Weighting("log", "smooth", "l2"), 2, 2),
    "class-weighted": Recipe(
        "n-grams up to 3, weighted by class", Weighting("binary", "smooth", "l2"), 3, 2, True
    ),
    "counts": Recipe("The whole bag of words", Weighting("raw", None)),
    "listed": Recipe("Only the listed words", Weighting("raw", None)),
    "embeddings": Recipe("Document embeddings", Weighting("raw", None, "l2")),
}


def removed_negations(tokens: Tokens) -> frozenset[str]:
    return frozenset(w for w in tokens.analyzer.stop_words if w in NEGATIONS or w.endswith("n't"))


class Features:
    """`matrix` has a row for each document, and a column for each of `names`."""

    def __init__(
        self,
        tokens: Tokens,
        kind: str,
        listed: Sequence[str] = (),
        vectors: "KeyedVectors | None" = None,
    ) -> None:
        self.recipe = choose(FEATURES, kind, "kind of features")
        self.tokens = tokens.variant(
            stop_words=tokens.analyzer.stop_words - removed_negations(tokens)
        )
        self.longest, self.vectors = self.recipe.longest, None
        if kind == "embeddings":
            self.vectors = default_vectors() if vectors is None else vectors
            self.matrix = sparse.csr_array(embed(self.tokens, self.vectors, "mean"))
            if not self.matrix.nnz:
                raise InputError(
                    "None of these words has a vector: choose other vectors or features."
                )
            self.names = pl.Series([f"dimension {at + 1}" for at in range(self.matrix.shape[1])])
            return
        if kind == "listed":
            self.tokens = tokens.unfiltered
            phrases = [self.tokens.analyzer.terms(entry) for entry in listed]
            self.longest = max([1, *map(len, phrases)])
            if self.longest > _LONGEST_LISTED:
                raise InputError(
                    f"A listed phrase may have {_LONGEST_LISTED} words: put commas between entries."
                )
        if np.diff(self.tokens.require_terms().counts.indptr).max() < self.recipe.min_df:
            raise InputError("No word is in two or more documents: choose TF-IDF, or add texts.")
        # A term in fewer documents than this overall is in fewer in every fold, so nothing leaks.
        counts = count_terms(self.tokens, (1, self.longest), self.recipe.min_df)
        if kind == "listed":
            columns = np.unique(counts.find([" ".join(phrase) for phrase in phrases]))
            if not (columns >= 0).any():
                raise InputError("None of the listed words is in these texts: list some that are.")
            counts = counts.columns(columns[columns >= 0])
        self.matrix, self.names = counts.matrix.tocsr(), counts.vocabulary

    def of_words(self, words: list[Word]) -> sparse.csr_array:
        """The row that a new text would have."""
        if self.vectors is not None:
            parts = query_vectors(self.tokens.unstemmed, self.vectors, words, "mean")[1]
            return sparse.csr_array(parts.sum(axis=0)[None])
        counted = Counter(runs([w.term for w in words if not w.is_stop_word], 1, self.longest))
        columns = find_sorted(self.names, pl.Series(list(counted), dtype=pl.String))
        row = np.zeros((1, len(self.names)), dtype=np.int32)
        row[0, columns[columns >= 0]] = np.array(list(counted.values()))[columns >= 0]
        return sparse.csr_array(row)

    def word_pushes(self, words: list[Word], per_unit: np.ndarray) -> np.ndarray:
        """Each word's push, given the push of one occurrence of each feature. Pairs share theirs."""
        kept = np.flatnonzero([not word.is_stop_word for word in words])
        pushes = np.zeros(len(words))
        if self.vectors is not None:
            rows = lookup(self.vectors, [words[at].spelling for at in kept])
            pushes[kept[rows >= 0]] = (
                self.vectors.vectors[rows[rows >= 0]] @ per_unit / max(1, (rows >= 0).sum())
            )
            return pushes
        terms = [words[at].term for at in kept]
        for n in range(1, self.longest + 1):
            columns = find_sorted(self.names, pl.Series(runs(terms, n, n), dtype=pl.String))
            for step in range(n):
                pushes[kept[step : step + len(columns)]] += (
                    np.where(columns < 0, 0, per_unit[columns]) / n
                )
        return pushes
