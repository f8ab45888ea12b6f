"""Methods that match by meaning: the query and the documents are points, compared by cosine."""

from abc import abstractmethod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..embeddings.pooling import embed_counts, lookup, query_vectors
from ..runtime.arrays import divide, unit_rows
from ..runtime.formulas import Line, equation
from ..runtime.memory import require_memory
from ..terms.weights import weigh
from ..text.analyzer import Word
from ..text.tokens import Tokens
from .keywords import Index, cosine_formula, query_tf, term_counts, total_formula

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

LSA_DIMENSIONS = 200
# Below this a cosine is rounding noise.
_NOISE = 1e-5


class PointIndex(Index):
    points: np.ndarray  # a unit vector, or zeros, for each document

    @abstractmethod
    def parts(self, words: list[Word]) -> tuple[list[str], np.ndarray]:
        """The query's words, and the vectors that add up to its point."""

    def _cosines(self, point: np.ndarray) -> np.ndarray:
        cosines = (self.points @ unit_rows(point).astype(np.float32)).astype(float)
        return np.where(cosines > _NOISE, np.minimum(cosines, 1), 0)

    def scores(self, words: list[Word]) -> np.ndarray:
        return self._cosines(self.parts(words)[1].sum(axis=0))

    def like(self, document: int) -> np.ndarray:
        return self._cosines(self.points[document])

    def shares(self, words: list[Word], document: int) -> dict[str, float]:
        names, parts = self.parts(words)
        shares = divide(parts @ self.points[document], float(np.linalg.norm(parts.sum(axis=0))))
        return dict(zip(names, shares.tolist(), strict=True))

    def formula(self, words: list[Word], document: int) -> list[Line]:
        point = self.parts(words)[1].sum(axis=0)
        cosine = cosine_formula(point, self.points[document])[-1]
        return [cosine, total_formula(self.shares(words, document))]


def _without_noise(points: np.ndarray) -> np.ndarray:
    """What lies outside the kept axes is rounding error, which scaled up would match at random."""
    points[np.einsum("ij,ij->i", points, points) < _NOISE**2] = 0
    return points


class LsaIndex(PointIndex):
    def __init__(self, tokens: Tokens) -> None:
        from sklearn.utils.extmath import randomized_svd

        table = weigh(tokens, tf="log", idf="plain", norm="l2")
        documents, terms = table.matrix.shape
        # With as many dimensions as documents, nothing would be merged.
        self.dimensions = min(LSA_DIMENSIONS, max(documents // 2, 2), documents, terms)
        size = (documents + terms) * (self.dimensions + 10) * 12
        require_memory(size, "LSA on these texts", "use BM25, or fewer texts")
        matrix = table.matrix.astype(np.float32).tocsr()
        # Small collections can afford to converge fully.
        rounds = int(np.clip(6_000_000 // matrix.nnz, 3, 15))
        _, sizes, axes = randomized_svd(matrix, self.dimensions, n_iter=rounds, random_state=0)
        # Beyond the matrix's rank, axes point anywhere.
        axes[sizes <= _NOISE * sizes[0]] = 0
        self.tokens, self.idf = tokens, table.idf
        self.term_points = _without_noise(np.ascontiguousarray(axes.T))
        self.points = unit_rows(_without_noise(matrix @ self.term_points))

    def knows(self, word: Word) -> bool:
        return word.term in self.tokens.index

    def parts(self, words: list[Word]) -> tuple[list[str], np.ndarray]:
        columns, counts = term_counts(self.tokens, words)
        weights = query_tf("log", counts) * self.idf[columns]
        names = self.tokens.vocabulary.gather(columns).to_list()
        return names, self.term_points[columns] * weights[:, None]


class WordPair(NamedTuple):
    query_word: str
    document_word: str
    cosine: float


class EmbeddingIndex(PointIndex):
    def __init__(self, tokens: Tokens, vectors: "KeyedVectors") -> None:
        self.words, self.vectors = tokens.unstemmed, vectors
        self.rows = lookup(vectors, self.words.vocabulary.to_list())
        self.points = unit_rows(embed_counts(self.words, vectors, self.rows, "tfidf"))

    def knows(self, word: Word) -> bool:
        return bool(lookup(self.vectors, [word.spelling])[0] >= 0)

    def parts(self, words: list[Word]) -> tuple[list[str], np.ndarray]:
        return query_vectors(self.words, self.vectors, words, "tfidf")

    def closest_pairs(self, words: list[Word], document: int) -> list[WordPair]:
        """For each query word, the document's word that is nearest in meaning."""
        own = np.flatnonzero(np.bincount(self.words.row(document)))
        own = own[self.rows[own] >= 0]
        # Unweighted, because an idf of 0 would leave a word no direction.
        names, parts = query_vectors(self.words, self.vectors, words, "sum")
        if not len(own):
            return []
        cosines = unit_rows(parts) @ unit_rows(self.vectors.vectors[self.rows[own]]).T
        nearest = self.words.vocabulary.gather(own[cosines.argmax(axis=1)]).to_list()
        return list(map(WordPair, names, nearest, cosines.max(axis=1).tolist()))


class HybridIndex(Index):
    """The mean of a keyword score and a meaning score, each as a share of its best."""

    def __init__(self, keywords: Index, meaning: Index) -> None:
        self.halves = keywords, meaning

    def knows(self, word: Word) -> bool:
        return any(half.knows(word) for half in self.halves)

    @staticmethod
    def _blend(keywords: np.ndarray, meaning: np.ndarray) -> np.ndarray:
        return (divide(keywords, keywords.max()) + divide(meaning, meaning.max())) / 2

    def scores(self, words: list[Word]) -> np.ndarray:
        return self._blend(*(half.scores(words) for half in self.halves))

    def like(self, document: int) -> np.ndarray:
        return self._blend(*(half.like(document) for half in self.halves))

    def shares(self, words: list[Word], document: int) -> dict[str, float]:
        term_of = {word.spelling: word.term for word in words}
        shares: dict[str, float] = {}
        for half in self.halves:
            if (scores := half.scores(words))[document]:
                for name, share in half.shares(words, document).items():
                    term = term_of.get(name, name)
                    shares[term] = shares.get(term, 0) + share / scores.max() / 2
        return shares

    def formula(self, words: list[Word], document: int) -> list[Line]:
        keywords, meaning = (half.scores(words) for half in self.halves)
        worked = equation(
            r"\text{score}",
            r"\frac{1}{2}\left(\frac{<bm25>}{<bestBm25>} + \frac{<cosine>}{<bestCosine>}\right)",
            self._blend(keywords, meaning)[document],
            bm25=keywords[document],
            bestBm25=keywords.max(),
            cosine=meaning[document],
            bestCosine=meaning.max(),
        )
        return [Line("Half keywords, half meaning", worked)]
