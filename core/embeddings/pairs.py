"""How alike two typed sentences are, by four methods from counting to a transformer."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from ..runtime.arrays import unit_rows
from ..runtime.errors import InputError
from ..terms.counts import find_sorted
from ..terms.weights import Weighting
from ..text.tokens import Tokens
from .pooling import embed_texts

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

METHODS = ("Counts", "TF-IDF", "Summed word vectors", "Sentence model")


def pair_terms(tokens: Tokens, first: str, second: str) -> pl.DataFrame:
    """Each term's count in both sentences, and its idf in the texts, smoothed for those they lack."""
    counts = [Counter(tokens.analyzer.terms(text)) for text in (first, second)]
    terms = pl.Series("Term", list(counts[0] | counts[1]), dtype=pl.String)
    frequency = np.pad(np.diff(tokens.counts.indptr), (0, 1))[find_sorted(tokens.vocabulary, terms)]
    return pl.DataFrame(
        {
            "Term": terms,
            "First": pl.Series([counts[0][term] for term in terms], dtype=pl.Int64),
            "Second": pl.Series([counts[1][term] for term in terms], dtype=pl.Int64),
            "Documents": frequency,
            "idf": Weighting(idf="smooth").idf_of(len(tokens), frequency),
        }
    )


def _cosine(pair: np.ndarray | None) -> float | None:
    if pair is None or not pair.any(axis=1).all():
        return None
    return float(np.clip(np.dot(*unit_rows(pair.astype(float))), -1, 1))


def sentence_cosines(
    tokens: Tokens,
    first: str,
    second: str,
    vectors: "KeyedVectors | None" = None,
    model: str | None = None,
) -> pl.DataFrame:
    """One row. A method that is not given, or that knows no word of a sentence, is left blank."""
    if not (first.strip() and second.strip()):
        raise InputError("There are not two sentences to compare: type one in each box.")
    terms = pair_terms(tokens, first, second)
    counts = terms.select("First", "Second").to_numpy().T
    pairs = [counts, counts * terms["idf"].to_numpy()]
    pairs += [
        None if by is None else embed_texts(tokens, by, [first, second]) for by in (vectors, model)
    ]
    return pl.DataFrame(
        [list(map(_cosine, pairs))], dict.fromkeys(METHODS, pl.Float64), orient="row"
    )
