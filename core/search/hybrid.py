"""BM25 joined with LSA or with word vectors."""

import numpy as np

from ..runtime.arrays import divide
from ..runtime.formulas import Line, equation
from ..text.analyzer import Word
from ..text.query import Query
from .keywords import Answer, Index, WordIndex

_HALVES = r"\frac{1}{2}\left(\frac{<bm25>}{<bestBm25>} + \frac{<cosine>}{<bestCosine>}\right)"


class HybridIndex(Index):
    """The mean of a keyword score and a meaning score, each as a share of its best."""

    def __init__(self, keywords: WordIndex, meaning: WordIndex) -> None:
        self.halves = keywords, meaning

    def knows(self, word: Word) -> bool:
        return any(half.knows(word) for half in self.halves)

    @staticmethod
    def _blend(keywords: np.ndarray, meaning: np.ndarray) -> np.ndarray:
        return (divide(keywords, keywords.max()) + divide(meaning, meaning.max())) / 2

    def like(self, document: int) -> np.ndarray:
        return self._blend(*(half.like(document) for half in self.halves))

    def answer(self, query: Query) -> Answer:
        answers = [half.answer(query) for half in self.halves]
        keywords, meaning = (answer.scores for answer in answers)
        scores, term_of = self._blend(keywords, meaning), {w.spelling: w.term for w in query.kept}

        def shares(document: int) -> dict[str, float]:
            added: dict[str, float] = {}
            for half in answers:
                if half.scores[document]:
                    whole = 2 * half.scores.max()
                    for name, share in half.shares(document).items():
                        term = term_of.get(name, name)
                        added[term] = added.get(term, 0) + share / whole
            return added

        def formula(document: int) -> list[Line]:
            values = {"bm25": keywords[document], "bestBm25": keywords.max()}
            values |= {"cosine": meaning[document], "bestCosine": meaning.max()}
            worked = equation(r"\text{score}", _HALVES, scores[document], **values)
            return [Line("Half keywords, half meaning", worked)]

        return Answer(scores, scores > 0, shares, formula)
