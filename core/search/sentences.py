"""Search by a sentence model: a document is as close as its closest passage."""

from functools import partial

import numpy as np

from ..corpus.documents import Corpus
from ..embeddings.encoding import encode_passages, encode_texts
from ..runtime.arrays import unit_rows
from ..runtime.formulas import Line, number
from ..text.analyzer import Word
from ..text.query import Query
from .keywords import Answer, Index

_MOST_FORMS = 30


class SentenceIndex(Index):
    def __init__(self, corpus: Corpus, model: str) -> None:
        self.model, self.passages = model, encode_passages(corpus, model)
        self._has_text = corpus.text.str.contains(r"\S").to_numpy()

    def knows(self, word: Word) -> bool:
        return True

    def point(self, query: Query) -> np.ndarray:
        """Zeros if the query asks for nothing. A pattern stands for the words that it matched."""
        text = query.text.strip()
        if query.patterns:
            words = query.plain + query.words[:_MOST_FORMS]
            text = " ".join(dict.fromkeys(word.spelling for word in words))
        if not text:
            return np.zeros(self.passages.vectors.shape[1], dtype=np.float32)
        return encode_texts([text], self.model)[0]

    def cosines(self, point: np.ndarray) -> np.ndarray:
        return self.passages.best_scores(point).astype(float).clip(-1, 1) * self._has_text

    def closest_vector(self, document: int, point: np.ndarray) -> np.ndarray:
        own = self.passages.vectors[self.passages.of(document)]
        return own[(own @ point).argmax()]

    def like(self, document: int) -> np.ndarray:
        own = self.passages.of(document)
        return self.cosines(unit_rows(self.passages.sizes[own] @ self.passages.vectors[own]))

    def answer(self, query: Query) -> Answer:
        scores = self.cosines(point := self.point(query))

        def formula(document: int) -> list[Line]:
            vector, count = self.closest_vector(document, point), self.passages.of(document)
            products = [
                rf"({number(x)})({number(y)})" for x, y in zip(point[:2], vector, strict=False)
            ]
            passages = count.stop - count.start
            which = f"the closest of its {passages:,} passages" if passages > 1 else "the document"
            name = f"The cosine of the query and {which}: {len(point)} products of unit vectors"
            added = " + ".join([*products, r"\dots"])
            return [Line(name, rf"\text{{score}} = {added} = {number(scores[document])}")]

        passage = partial(self.passages.best_passage, point=point)
        return Answer(scores, scores > 0, lambda _: {}, formula, passage)
