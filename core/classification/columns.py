"""Classify's results as a value for each document. Options come from links, so they are plain."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from ..models.catalogue import catalogue, open_vectors
from ..runtime.errors import InputError, choose
from ..runtime.results import recall
from ..text.tokens import Tokens
from .folds import MOST_FOLDS
from .learning import classify
from .tone import sentiment, sentiment_verdicts
from .word_lists import NEGATIVE, POSITIVE, count_lexicon, count_words


def word_score(
    tokens: Tokens,
    positive: Sequence[str] = POSITIVE,
    negative: Sequence[str] = NEGATIVE,
    lexicon: str = "",
) -> np.ndarray:
    if lexicon:
        return recall(count_lexicon, tokens, lexicon).scores
    return recall(count_words, tokens, positive, negative).scores


def positive_probability(tokens: Tokens) -> np.ndarray:
    return sentiment(tokens.corpus)


def sentiment_verdict(tokens: Tokens) -> pl.Series:
    return sentiment_verdicts(sentiment(tokens.corpus))


def _of_a_report(attribute: str) -> Any:
    def values(
        tokens: Tokens,
        column: str,
        features: str = "tfidf",
        threshold: float | None = None,
        missing: list[str] | None = None,
        positive: str | None = None,
        listed: list[str] | None = None,
        vectors: str | None = None,
        folds: int = 5,
    ) -> pl.Series | np.ndarray | str:
        if folds > MOST_FOLDS:
            raise InputError(f"A column may have at most {MOST_FOLDS} folds: ask for fewer.")
        options: dict[str, Any] = {"features": features, "threshold": threshold, "folds": folds}
        options |= {"missing": missing, "positive": positive}
        if listed is not None:
            options["listed"] = listed
        if vectors:
            choose(catalogue(), vectors, "set of vectors")
            options["vectors"] = recall(open_vectors, vectors)
        return getattr(recall(classify, tokens, tokens.corpus.column(column), **options), attribute)

    return values


prediction, probability, standing = map(_of_a_report, ("prediction", "probability", "standing"))
