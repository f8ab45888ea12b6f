"""A corpus under a sentence model: a vector for each passage, and for each document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import sparse

from ..corpus.documents import Corpus
from ..corpus.kinship import same_texts
from ..models.sentences import DIMENSIONS, SENTENCE_MODELS, cut_for, encode_pieces, sentence_encoder
from ..runtime import progress
from ..runtime.arrays import divide
from ..runtime.errors import choose
from ..runtime.estimates import takes
from ..runtime.memory import require_memory
from ..runtime.results import is_known, recall
from ..text.kinds import without
from ..text.tokens import Tokens

NOT_THEMES = ("links", "mentions", "numbers")
_MODEL_BYTES = 200_000_000
# A text that would lose less than this share of itself is not encoded a second time.
_TRIFLING = 0.02


@dataclass(frozen=True, eq=False, repr=False)
class Passages:
    """Document d has the passages from `offsets[text_of[d]]` up to `offsets[text_of[d] + 1]`.

    Copies share their passages, and a filter keeps those of the documents that it hides.
    """

    vectors: np.ndarray  # a unit row a passage
    starts: np.ndarray  # in characters of its document
    stops: np.ndarray
    sizes: np.ndarray  # in the model's pieces
    offsets: np.ndarray
    text_of: np.ndarray

    def of(self, document: int) -> slice:
        text = self.text_of[document]
        return slice(int(self.offsets[text]), int(self.offsets[text + 1]))

    def best_scores(self, point: np.ndarray) -> np.ndarray:
        """Each document's highest cosine, over its passages, with a unit vector."""
        cosines = self.vectors @ point.astype(np.float32)
        return np.maximum.reduceat(cosines, self.offsets[:-1])[self.text_of]

    def best_passage(self, document: int, point: np.ndarray) -> tuple[int, int]:
        """Where the document's closest passage starts and stops."""
        own = self.of(document)
        best = own.start + int((self.vectors[own] @ point).argmax())
        return int(self.starts[best]), int(self.stops[best])

    def documents(self) -> np.ndarray:
        """The direction of the mean of each document's passages, weighted by their sizes."""
        count = len(self.vectors)
        if count == len(self.offsets) - 1:
            as_they_are = np.array_equal(self.text_of, np.arange(count))
            return self.vectors if as_they_are else np.asarray(self.vectors[self.text_of])
        owners = sparse.csr_array((self.sizes.astype(np.float32), np.arange(count), self.offsets))
        points = owners[self.text_of] @ self.vectors
        points *= divide(1, np.sqrt(np.einsum("ij,ij->i", points, points)))[:, None]
        return points


def passages_of(texts: Sequence[str], model: str) -> Passages:
    with progress.part(0, 0.02):
        sentence_encoder(model)
    with progress.part(0.02, 0.03):
        cut = cut_for(texts, model)
    size = _MODEL_BYTES + len(cut.pieces) * DIMENSIONS * 4
    require_memory(size, "A vector for every passage", "load fewer texts")
    with progress.part(0.03, 1):
        vectors = encode_pieces(cut.pieces, model)
    sizes = np.fromiter(map(len, cut.pieces), np.int16, len(cut.pieces))
    return Passages(vectors, cut.starts, cut.stops, sizes, cut.offsets, np.arange(len(texts)))


def sentence_model(tokens: Tokens) -> str:
    """The sentence model for the texts' language."""
    return "english" if tokens.language == "english" else "multilingual"


def _reading_seconds(corpus: Corpus, model: str) -> float:
    speed = choose(SENTENCE_MODELS, model, "sentence model").characters_a_second
    return 1 + int(corpus.text.str.len_bytes().sum()) / speed


def encoding_seconds(
    corpus: Corpus, model: str = "english", leave_out: Sequence[str] = (), **_: object
) -> float:
    """Next to nothing once the whole of these texts has been encoded."""
    if leave_out:
        is_done = is_known(_encode_without, corpus.whole, model, tuple(leave_out))
    else:
        is_done = is_known(_encode_whole, corpus.whole, model)
    return len(corpus) / 500_000 if is_done else _reading_seconds(corpus.whole, model)


def _distinct_passages(text: pl.Series, model: str) -> Passages:
    copies = same_texts(text)
    firsts = np.unique(copies, return_index=True)[1]
    return replace(passages_of(text.gather(firsts).to_list(), model), text_of=copies)


@takes(_reading_seconds)
def _encode_whole(corpus: Corpus, model: str) -> Passages:
    return _distinct_passages(corpus.text, model)


@takes(lambda corpus, model, **_: _reading_seconds(corpus, model))
def _encode_without(corpus: Corpus, model: str, kinds: tuple[str, ...]) -> np.ndarray:
    """Where few texts change, the others keep the vectors that Search and Classify use."""
    text = without(corpus.text, kinds)
    before, after = (column.str.len_bytes().to_numpy() for column in (corpus.text, text))
    changed = np.flatnonzero(after < before * (1 - _TRIFLING))
    share = before[changed].sum() / max(before.sum(), 1)
    if share > 0.25:
        return _distinct_passages(text, model).documents()
    with progress.part(0, 1 / (1 + share)):
        points = encode(corpus, model)
    if len(changed):
        points = np.array(points)
        with progress.part(1 / (1 + share), 1):
            points[changed] = _distinct_passages(text.gather(changed), model).documents()
    return points


@takes(encoding_seconds)
def encode_passages(corpus: Corpus, model: str = "english") -> Passages:
    """Each distinct text is encoded once, for every filter of these texts."""
    passages = recall(_encode_whole, corpus.whole, model)
    return replace(passages, text_of=passages.text_of[corpus.rows_in_whole])


@takes(encoding_seconds)
def encode(corpus: Corpus, model: str = "english", leave_out: Sequence[str] = ()) -> np.ndarray:
    """A unit row for each document, from the `english` or the `multilingual` sentence model.

    `leave_out` names kinds of word, as for `tokenize`.
    """
    if not leave_out:
        return encode_passages(corpus, model).documents()
    points = recall(_encode_without, corpus.whole, model, tuple(leave_out))
    return points if corpus.whole is corpus else np.asarray(points[corpus.rows_in_whole])


def encode_texts(texts: Sequence[str], model: str = "english") -> np.ndarray:
    """A unit row for each of a few typed texts, such as a query."""
    return passages_of(texts, model).documents()
