"""word2vec and doc2vec, trained on the loaded texts with the same result each time."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..runtime.errors import InputError, choose
from ..runtime.memory import require_memory
from ..text.tokens import Tokens

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

TRAINERS = {
    "word2vec": "word2vec, trained on these texts",
    "doc2vec": "doc2vec, trained on these texts",
}
ENOUGH_TOKENS = 1_000_000
_DIMENSIONS = 100
# gensim drops whatever a sequence holds beyond this.
_LONGEST = 10_000


class Trained(NamedTuple):
    words: "KeyedVectors"
    documents: np.ndarray | None  # doc2vec learns these; word2vec's come from `embed`


class _Passes:
    """The documents as lists of words, made afresh for each of gensim's passes."""

    def __init__(self, words: Tokens, wrap: Callable[[list[str], int], Any]) -> None:
        self.words, self.wrap = words, wrap
        self.spellings = np.array(words.vocabulary.to_list(), dtype=object)

    def __iter__(self) -> Iterator[Any]:
        for document in range(len(self.words)):
            ids = self.words.row(document)
            for start in range(0, max(len(ids), 1), _LONGEST):
                yield self.wrap(self.spellings[ids[start : start + _LONGEST]].tolist(), document)


def train_vectors(
    tokens: Tokens, method: str = "word2vec", progress: Callable[[float], None] | None = None
) -> Trained:
    from gensim.models import Doc2Vec, Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec
    from gensim.models.doc2vec import TaggedDocument

    choose(TRAINERS, method, "way to train vectors")
    words = tokens.require_terms().unstemmed
    size = len(words.ids)
    if len(words.vocabulary) < 2:
        raise InputError("There is only one distinct word to learn from: load more text.")
    rows = 2 * len(words.vocabulary) + len(words)
    require_memory(rows * _DIMENSIONS * 4, "Training vectors", "use fewer texts")
    min_count = 5 if size > ENOUGH_TOKENS else 2 if size > 10_000 else 1
    if np.count_nonzero(words.frequencies >= min_count) < 2:
        min_count = 1
    epochs = int(np.clip(2_000_000 // size, 3, 30))
    done = iter(range(1, epochs + 1))

    class Report(CallbackAny2Vec):
        def on_epoch_end(self, model: Any) -> None:
            if progress:
                progress(next(done) / epochs)

    # More than one worker would make the result depend on thread timing.
    options: dict[str, Any] = {
        "vector_size": _DIMENSIONS,
        "min_count": min_count,
        "epochs": epochs,
        "workers": 1,
    }
    options |= {"seed": 0, "callbacks": [Report()]}
    if method == "word2vec":
        return Trained(Word2Vec(_Passes(words, lambda run, _: run), **options).wv, None)
    tagged = _Passes(words, lambda run, document: TaggedDocument(run, [document]))
    model = Doc2Vec(tagged, dm=0, dbow_words=1, **options)
    learned = words.counts @ (words.frequencies >= min_count).astype(float) > 0
    return Trained(model.wv, model.dv.vectors * learned[:, None])
