"""Document vectors: weighted counts times the words' vectors."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from ..models.catalogue import DEFAULT_VECTORS, FALLBACK_VECTORS, open_vectors
from ..runtime.arrays import divide, even_batches, in_threads, largest
from ..runtime.errors import InputError, choose
from ..runtime.estimates import takes
from ..runtime.memory import require_memory
from ..terms.weights import Weighting
from ..text.analyzer import Word
from ..text.tokens import Tokens
from .encoding import encode, encode_texts, encoding_seconds

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

POOLINGS = {"mean": "Mean", "sum": "Sum", "tfidf": "TF-IDF-weighted mean"}

_FOLDED: "WeakKeyDictionary[KeyedVectors, dict[str, int]]" = WeakKeyDictionary()


def default_vectors() -> "KeyedVectors":
    try:
        return open_vectors(DEFAULT_VECTORS)
    except InputError:
        return open_vectors(FALLBACK_VECTORS)


def lookup(vectors: "KeyedVectors", words: list[str]) -> np.ndarray:
    """Each word's row in `vectors`, or -1. Failing the exact word, its commonest other casing."""
    if vectors not in _FOLDED:
        keys = reversed(list(enumerate(vectors.index_to_key)))
        _FOLDED[vectors] = {key.lower(): row for row, key in keys if not key.islower()}
    exact, folded = vectors.key_to_index, _FOLDED[vectors]

    def other_casing(lower: str) -> int:
        row = folded.get(lower)
        return exact.get(lower, -1) if row is None else min(row, exact.get(lower, row))

    rows = [exact[word] if word in exact else other_casing(word.lower()) for word in words]
    return np.array(rows, dtype=np.int64)


def _word_weights(words: Tokens, frequency: np.ndarray, pooling: str) -> np.ndarray:
    # With one document every idf is 0, which would leave it no vector.
    idf = "plain" if pooling == "tfidf" and len(words) > 1 else None
    return Weighting(idf=idf).idf_of(len(words), frequency)


def embed_counts(
    words: Tokens, vectors: "KeyedVectors", rows: np.ndarray, pooling: str
) -> np.ndarray:
    choose(POOLINGS, pooling, "pooling")
    size = len(words) * vectors.vector_size * 8
    require_memory(size, "A vector for every document", "use fewer documents or smaller vectors")
    covered = np.flatnonzero(rows >= 0)
    counts = words.counts[:, covered].astype(np.float32)
    weights = _word_weights(words, np.diff(counts.indptr), pooling).astype(np.float32)
    table = np.asarray(vectors.vectors[rows[covered]], dtype=np.float32) * weights[:, None]
    by_row = counts.tocsr()
    points = np.empty((len(words), vectors.vector_size), dtype=np.float32)

    def pool(block: slice) -> None:
        points[block] = (part := by_row[block]) @ table
        if pooling != "sum":
            points[block] *= divide(1, part @ weights)[:, None]

    in_threads(pool, even_batches(by_row.indptr, smallest=20_000, largest=200_000))
    return points


def _seconds(tokens: Tokens, vectors: "KeyedVectors | str", **_: object) -> float:
    if isinstance(vectors, str):
        return encoding_seconds(tokens.corpus, vectors)
    return len(tokens.ids) / 10_000_000


@takes(_seconds)
def embed(tokens: Tokens, vectors: "KeyedVectors | str", pooling: str = "sum") -> np.ndarray:
    """A row for each document, from word vectors or from the sentence model of that name.

    It is zeros where none of the document's words has a vector.
    """
    if isinstance(vectors, str):
        return encode(tokens.corpus, vectors)
    words = tokens.require_terms().unstemmed
    return embed_counts(words, vectors, lookup(vectors, words.vocabulary.to_list()), pooling)


def query_vectors(
    words: Tokens, vectors: "KeyedVectors", query: list[Word], pooling: str
) -> tuple[list[str], np.ndarray]:
    """The query's words that have a vector, and those vectors, weighted as a document's are."""
    typed = Counter(word.spelling for word in query if not word.is_stop_word)
    rows = dict(zip(typed, lookup(vectors, list(typed)).tolist(), strict=True))
    names = [name for name in typed if rows[name] >= 0]
    in_documents = np.diff(words.counts.indptr)
    # A word that the corpus lacks counts as its rarest.
    frequency = np.array([in_documents[words.index[n]] if n in words.index else 1 for n in names])
    weights = _word_weights(words, frequency, pooling) * [typed[name] for name in names]
    parts = vectors.vectors[[rows[name] for name in names]] * weights[:, None]
    return names, parts if pooling == "sum" else divide(parts, weights.sum())


def embed_texts(
    tokens: Tokens, vectors: "KeyedVectors | str", texts: Sequence[str], pooling: str = "sum"
) -> np.ndarray:
    """A row for each of a few typed texts, in the space of `embed`."""
    if isinstance(vectors, str):
        return encode_texts(texts, vectors)
    words = tokens.unstemmed
    parts = (query_vectors(words, vectors, words.analyzer.read(text), pooling) for text in texts)
    return np.array([weighted.sum(axis=0) for _, weighted in parts])


class Coverage(NamedTuple):
    tokens: float
    vocabulary: float
    missing: pl.DataFrame  # the commonest words with no vector


def coverage(tokens: Tokens, vectors: "KeyedVectors") -> Coverage:
    words = tokens.require_terms().unstemmed
    missing = np.flatnonzero(lookup(vectors, words.vocabulary.to_list()) < 0)
    frequency = words.frequencies[missing]
    top = missing[largest(frequency, 200)]
    return Coverage(
        1 - frequency.sum() / len(words.ids),
        1 - len(missing) / len(words.vocabulary),
        pl.DataFrame({"Word": words.vocabulary.gather(top), "Count": words.frequencies[top]}),
    )
