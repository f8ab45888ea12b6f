"""A corpus under a sentence model: a vector for each passage, and for each document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ..corpus.documents import Corpus
from ..models.sentences import DIMENSIONS, SENTENCE_MODELS, cut_for, encode_pieces, sentence_encoder
from ..runtime import progress
from ..runtime.arrays import divide
from ..runtime.errors import choose
from ..runtime.estimates import takes
from ..runtime.memory import require_memory
from ..runtime.results import recall
from ..text.tokens import Tokens

_MODEL_BYTES = 200_000_000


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
    return "english"


def encoding_seconds(corpus: Corpus, model: str = "english", **_: object) -> float:
    speed = choose(SENTENCE_MODELS, model, "sentence model").characters_a_second
    return 1 + int(corpus.whole.text.str.len_bytes().sum()) / speed


@takes(encoding_seconds)
def _encode_whole(corpus: Corpus, model: str) -> Passages:
    firsts = np.unique(corpus.copies, return_index=True)[1]
    return replace(passages_of(corpus.text.gather(firsts).to_list(), model), text_of=corpus.copies)


@takes(encoding_seconds)
def encode_passages(corpus: Corpus, model: str = "english") -> Passages:
    """Each distinct text is encoded once, for every filter of these texts."""
    passages = recall(_encode_whole, corpus.whole, model)
    return replace(passages, text_of=passages.text_of[corpus.rows_in_whole])


@takes(encoding_seconds)
def encode(corpus: Corpus, model: str = "english") -> np.ndarray:
    """A unit row for each document, from the `english` or the `multilingual` sentence model."""
    return encode_passages(corpus, model).documents()


def encode_texts(texts: Sequence[str], model: str = "english") -> np.ndarray:
    """A unit row for each of a few typed texts, such as a query."""
    return passages_of(texts, model).documents()
