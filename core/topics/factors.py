"""Topics: groups of words that occur together, and how much of each a document holds."""

import warnings
from typing import NamedTuple

import numpy as np
import polars as pl

from ..runtime.arrays import divide, largest, sample_rows
from ..runtime.errors import InputError, choose
from ..terms.counts import count_terms
from ..terms.weights import weigh_counts
from ..text.languages import stop_list
from ..text.tokens import Tokens

TOPIC_MODELS = {"nmf": "NMF", "lda": "LDA"}
MOST_TERMS = 5000
MOST_FITTED = {"nmf": 20_000, "lda": 5000}


class Topics(NamedTuple):
    """Topics are in order of size."""

    vocabulary: pl.Series
    words: np.ndarray  # topics x terms; each row sums to 1
    documents: np.ndarray  # documents x topics

    def top_words(self, topic: int, k: int = 10) -> pl.DataFrame:
        top = largest(self.words[topic], k)
        top = top[self.words[topic, top] > 0]
        return pl.DataFrame({"Word": self.vocabulary.gather(top), "Weight": self.words[topic, top]})

    def name(self, topic: int) -> str:
        return f"{topic + 1}: {', '.join(self.top_words(topic, 4)['Word'])}"

    def summary(self) -> pl.DataFrame:
        topics = range(len(self.words))
        sizes = self.documents.sum(axis=0)
        return pl.DataFrame(
            {
                "Topic": [topic + 1 for topic in topics],
                "Words": [", ".join(self.top_words(topic, 8)["Word"]) for topic in topics],
                "Share": divide(sizes, sizes.sum()),
            }
        )


def find_topics(tokens: Tokens, method: str = "nmf", k: int = 8) -> Topics:
    """Without stop words of the user's choosing, English ones are left out: they swamp topics."""
    from sklearn.decomposition import NMF, LatentDirichletAllocation
    from sklearn.exceptions import ConvergenceWarning

    choose(TOPIC_MODELS, method, "topic model")
    if k < 1:
        raise InputError("There must be at least one topic: ask for more.")
    if len(tokens) < 2:
        raise InputError("Topics need two or more documents: split the text into paragraphs.")
    if not tokens.analyzer.stop_words:
        tokens = tokens.variant(stop_words=stop_list("english"))
    counts = count_terms(tokens)
    frequency = counts.document_frequency
    telling = np.flatnonzero((frequency >= 2) & (frequency <= len(tokens) / 2))
    if len(tokens) >= 50 and len(telling):
        counts = counts.columns(telling)
    counts = counts.columns(np.sort(largest(counts.document_frequency, MOST_TERMS)))
    k = min(k, *counts.matrix.shape)
    if method == "nmf":
        matrix = weigh_counts(counts, tf="log", idf="smooth", norm="l2").matrix.tocsr()
        model = NMF(k, init="nndsvda", tol=1e-3, max_iter=100, random_state=0)
    else:
        matrix = counts.matrix.tocsr()
        model = LatentDirichletAllocation(k, max_iter=15, mean_change_tol=0.01, random_state=0)
    # After an exact fit, NMF takes the root of an error that has been rounded to below 0.
    quiet = np.errstate(invalid="ignore")
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), quiet:
        model.fit(matrix[sample_rows(np.arange(len(tokens)), MOST_FITTED[method])])
        documents = model.transform(matrix)
    totals = model.components_.sum(axis=1)
    if method == "nmf":
        documents = documents * totals
    # LDA gives a document with none of the terms an equal part of every topic.
    documents[np.diff(matrix.indptr) == 0] = 0
    order = np.argsort(-documents.sum(axis=0), kind="stable")
    order = order[totals[order] > 0]
    words = divide(model.components_, totals[:, None])
    return Topics(counts.vocabulary, words[order], documents[:, order])
