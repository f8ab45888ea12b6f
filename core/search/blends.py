"""Methods that join keywords with meaning."""

from functools import partial

import numpy as np

from ..runtime.arrays import divide, largest, unit_rows
from ..runtime.formulas import Line, equation, fill
from ..text.analyzer import Word
from ..text.query import Query, allowed
from .keywords import Answer, Bm25Index, Index, WordIndex, total_formula
from .sentences import SentenceIndex

_HALVES = r"\frac{1}{2}\left(\frac{<bm25>}{<bestBm25>} + \frac{<cosine>}{<bestCosine>}\right)"
_Z = r"z = \frac{\text{own} - \text{mean}}{\text{deviation}} = \frac{<x> - <mean>}{<sd>} = <z>"
FEEDBACK_HITS = 3
_PARTS = {
    "keywords": "Keywords: BM25",
    "related words": "Related words: the LSA cosine",
    "meaning": "Meaning: the sentence model's cosine, with the best hits added to the query",
}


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


def _z_scores(scores: np.ndarray) -> np.ndarray:
    spread = scores.std()
    # Equal scores can leave a spread of rounding error.
    return (scores - scores.mean()) / spread if spread > 1e-7 else np.zeros(len(scores))


class CombinedIndex(Index):
    """The sum of three methods' z-scores, after the best hits have sharpened the query."""

    def __init__(self, keywords: Bm25Index, related: WordIndex, sentences: SentenceIndex) -> None:
        self.keywords, self.related, self.sentences = keywords, related, sentences

    def knows(self, word: Word) -> bool:
        return True

    def like(self, document: int) -> np.ndarray:
        parts = (index.like(document) for index in (self.keywords, self.related, self.sentences))
        return np.sum([_z_scores(scores) for scores in parts], axis=0)

    def answer(self, query: Query) -> Answer:
        asked = point = self.sentences.point(query)
        raw = [index.scores(query.kept) for index in (self.keywords, self.related)]
        by_words = [_z_scores(scores) for scores in raw]
        cosines = self.sentences.cosines(asked)
        first = sum(by_words, _z_scores(cosines))
        first[~allowed(self.keywords.tokens, query)] = 0
        if best := [hit for hit in largest(first, FEEDBACK_HITS) if first[hit] > 0]:
            vectors = [self.sentences.closest_vector(hit, asked) for hit in best]
            point = unit_rows(asked + np.mean(vectors, axis=0))
        raw.append(self.sentences.cosines(point))
        parts = dict(zip(_PARTS, [*by_words, _z_scores(raw[-1])], strict=True))
        scores = np.sum(list(parts.values()), axis=0)

        def shares(document: int) -> dict[str, float]:
            return {name: float(part[document]) for name, part in parts.items()}

        def formula(document: int) -> list[Line]:
            lines = []
            for (name, z), own in zip(shares(document).items(), raw, strict=True):
                worked = fill(_Z, x=own[document], mean=own.mean(), sd=own.std(), z=z)
                lines.append(Line(_PARTS[name], worked if z else "z = 0"))
            return [*lines, total_formula(shares(document))]

        # Where no document stands out, as when there is only one, the cosine decides.
        matches = (scores > 0) | (raw[0] > 0) | (cosines > 0) & (not scores.any())
        passage = partial(self.sentences.passages.best_passage, point=asked)
        return Answer(scores, matches, shares, formula, passage)
