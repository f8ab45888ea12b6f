"""The search methods, and the ranking that they all share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..embeddings.pooling import default_vectors
from ..runtime.errors import choose
from ..runtime.ranking import Hits, best
from ..text.passages import Snippet, snippet
from ..text.query import Query, allowed, parse
from ..text.tokens import Tokens
from .keywords import Bm25Index, CosineIndex, Index
from .meaning import EmbeddingIndex, HybridIndex, LsaIndex, WordPair

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


class Options(NamedTuple):
    tokens: Tokens
    tf: str
    idf: str | None
    vectors: "KeyedVectors | None"


def _embedding(options: Options) -> Index:
    vectors = default_vectors() if options.vectors is None else options.vectors
    return EmbeddingIndex(options.tokens, vectors)


def _hybrid(options: Options) -> Index:
    meaning = LsaIndex(options.tokens) if options.vectors is None else _embedding(options)
    return HybridIndex(Bm25Index(options.tokens), meaning)


class Method(NamedTuple):
    label: str
    build: Callable[[Options], Index]


METHODS = {
    "bm25": Method("BM25", lambda o: Bm25Index(o.tokens)),
    "tfidf": Method("TF-IDF cosine", lambda o: CosineIndex(o.tokens, o.tf, o.idf)),
    "counts": Method("Count cosine", lambda o: CosineIndex(o.tokens, "raw", None)),
    "lsa": Method("LSA", lambda o: LsaIndex(o.tokens)),
    "embedding": Method("Embeddings", _embedding),
    "hybrid": Method("Hybrid", _hybrid),
}


class Reasons(NamedTuple):
    snippet: Snippet
    shares: dict[str, float]
    pairs: list[WordPair]


class Searcher:
    """`tf` and `idf` are for "tfidf". "hybrid" takes its meaning from `vectors`, or else LSA."""

    def __init__(
        self,
        tokens: Tokens,
        method: str = "bm25",
        *,
        tf: str = "raw",
        idf: str | None = "plain",
        vectors: "KeyedVectors | None" = None,
    ) -> None:
        build = choose(METHODS, method, "search method").build
        self.tokens = tokens.require_terms()
        self.index = build(Options(tokens, tf, idf, vectors))

    def search(self, query: str, k: int = 10) -> Hits:
        parsed = parse(self.tokens, query)
        scores = self.index.scores(parsed.kept)
        # A document with the phrase matches, even if the phrase's words all weigh nothing.
        matches = np.ones(len(scores), dtype=bool) if parsed.phrases else scores > 0
        if parsed.phrases or parsed.excluded:
            matches &= allowed(self.tokens, parsed)
        return best(scores, matches, k)

    def ranks(self, query: str, documents: np.ndarray) -> list[int]:
        """Each document's rank for the query, from 1; 0 if it does not match."""
        ranked, ranks = (
            self.search(query, len(self.tokens)).documents,
            np.zeros(len(self.tokens), dtype=int),
        )
        ranks[ranked] = np.arange(1, len(ranked) + 1)
        return ranks[documents].tolist()

    def similar(self, document: int, k: int = 10) -> Hits:
        scores = self.index.like(document)
        scores[document] = 0
        return best(scores, scores > 0, k)

    def unknown(self, query: Query) -> list[str]:
        return list(dict.fromkeys(w.spelling for w in query.kept if not self.index.knows(w)))

    def in_every_document(self, query: Query) -> list[str]:
        """Known words that count for nothing, because their idf is 0."""
        known = {word.spelling: word for word in query.kept if word.term in self.tokens.index}
        return [name for name, word in known.items() if self._weightless(word.term)]

    def _weightless(self, term: str) -> bool:
        weights = self.index.table if isinstance(self.index, CosineIndex) else self.index
        idf = getattr(weights, "idf", None)
        return idf is not None and not idf[self.tokens.index[term]]

    def explain(self, query: Query, document: int) -> Reasons:
        parts = self.index.halves if isinstance(self.index, HybridIndex) else (self.index,)
        pairs = [
            pair
            for part in parts
            if isinstance(part, EmbeddingIndex)
            for pair in part.closest_pairs(query.kept, document)
        ]
        # Stop words are marked only where they are part of a phrase.
        tokens = self.tokens.unfiltered if query.phrases else self.tokens
        terms = [word.term for word in query.kept] + [t for p in query.phrases for t in p]
        terms += self.tokens.analyzer.reduce([pair.document_word for pair in pairs])
        marks = {tokens.index[term] for term in terms if term in tokens.index}
        return Reasons(
            snippet(tokens, document, marks), self.index.shares(query.kept, document), pairs
        )
