"""Each main feature beside the library that people would otherwise use."""

import resource
import sys
import time
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

import lexiscope
from lexiscope.core.embeddings.pooling import default_vectors
from lexiscope.core.text.tokens import Sequences, Tokens

from .corpora import texts_of
from .timing import duration, seconds, table

QUERIES = ["oil prices rise", "the white whale", "a very funny film", "bushfire near sydney"] * 5
NLTK_WORDS = 200_000


def _first_words(text: Sequences) -> tuple[Sequences, Sequences]:
    rows = np.arange(np.searchsorted(text.offsets[1:], NLTK_WORDS))
    return text.take(rows[rows % 10 > 0]), text.take(rows[::10])


def _ours(texts: list[str]) -> dict[str, float]:
    def tokens(_: object = None) -> Tokens:
        return lexiscope.tokenize(lexiscope.Corpus.from_texts(texts))

    def tfidf(made: Tokens) -> Tokens:
        lexiscope.weigh(made, idf="smooth", norm="l2")
        return made

    def warm() -> Tokens:
        return tfidf(tokens())

    def curve(parts: tuple[Sequences, Sequences], **options: Any) -> tuple[Sequences, Sequences]:
        lexiscope.perplexity_curve(*parts, **options)
        return parts

    vectors = default_vectors()
    times = {
        "Text to TF-IDF": seconds(lambda _: warm()),
        "Change tf and idf": seconds(
            lambda t: lexiscope.weigh(t, tf="sublinear", idf=None, norm="l2"), warm
        ),
        "Change stop words": seconds(
            lambda t: tfidf(lexiscope.tokenize(t.corpus, stop_words="english")), warm
        ),
        "Change stemming": seconds(
            lambda t: tfidf(lexiscope.tokenize(t.corpus, stem="english")), warm
        ),
        "Text to BM25 index": seconds(lambda _: lexiscope.Searcher(tokens(), "bm25")),
    }
    for name, method in (("One query, TF-IDF", "tfidf"), ("One query, BM25", "bm25")):
        times[name] = _query_seconds(lexiscope.Searcher(tokens(), method))
    times["Tokens to embeddings"] = seconds(lambda t: lexiscope.embed(t, vectors, "mean"), tokens)
    text = lexiscope.sentences(tokens())
    times["Additive perplexity"] = seconds(curve, lambda: _first_words(text))
    times["Kneser-Ney perplexity"] = seconds(
        lambda parts: curve(parts, smoothing="kneser-ney"), text.hold_out
    )
    parts = text.hold_out()
    started = time.perf_counter()
    curve(parts)
    times["first run"] = time.perf_counter() - started
    times["Change α"] = seconds(lambda _: curve(parts, alpha=0.5))
    return times


def _query_seconds(searcher: lexiscope.Searcher) -> float:
    return seconds(lambda _: [searcher.search(query) for query in QUERIES]) / len(QUERIES)


def _nltk_curve(train: list[list[str]], held_out: list[list[str]]) -> None:
    from nltk.lm import Lidstone
    from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
    from nltk.util import ngrams

    for n in range(1, 6):
        model = Lidstone(0.01, n)
        model.fit(*padded_everygram_pipeline(n, train))
        for side in (train, held_out):
            model.perplexity(
                [gram for words in side for gram in ngrams(pad_both_ends(words, n), n)]
            )


def _peers(texts: list[str]) -> Iterator[tuple[str, str, float]]:
    import bm25s
    import Stemmer
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import cosine_similarity

    def refit(**options: Any) -> float:
        return seconds(lambda _: TfidfVectorizer(**options).fit_transform(texts))

    usual = refit()
    yield "Text to TF-IDF", "`TfidfVectorizer`", usual
    yield "Change tf and idf", "refitting it", refit(sublinear_tf=True, use_idf=False)
    yield "Change stop words", "refitting it", refit(stop_words="english")
    split, stemmer = TfidfVectorizer().build_analyzer(), Stemmer.Stemmer("english", 1_000_000)
    yield (
        "Change stemming",
        "refitting it",
        refit(analyzer=lambda text: stemmer.stemWords(split(text))),
    )

    quiet: dict[str, Any] = {"show_progress": False}
    index = bm25s.BM25()
    yield (
        "Text to BM25 index",
        "bm25s",
        seconds(lambda _: index.index(bm25s.tokenize(texts, stopwords=None, **quiet), **quiet)),
    )
    vectorizer = TfidfVectorizer()
    matrix = vectorizer.fit_transform(texts)
    ranked = seconds(
        lambda _: [
            np.argsort(-cosine_similarity(vectorizer.transform([q]), matrix)[0])[:10]
            for q in QUERIES
        ]
    )
    yield "One query, TF-IDF", "`cosine_similarity`", ranked / len(QUERIES)
    k = min(10, len(texts))
    retrieved = seconds(
        lambda _: [
            index.retrieve(bm25s.tokenize(q, stopwords=None, **quiet), k=k, **quiet)
            for q in QUERIES
        ]
    )
    yield "One query, BM25", "bm25s", retrieved / len(QUERIES)

    tokens, vectors = lexiscope.tokenize(lexiscope.Corpus.from_texts(texts)), default_vectors()
    # It would take many minutes on the large corpus, and its time is a sum over the documents.
    every = 10 if len(tokens.ids) > 10_000_000 else 1
    documents = [words for row in range(0, len(tokens), every) if (words := tokens.words(row))]
    pooled = seconds(
        lambda _: [vectors.get_mean_vector(words, pre_normalize=False) for words in documents]
    )
    scaled = ", on a tenth and scaled up" * (every > 1)
    yield (
        "Tokens to embeddings",
        f"`get_mean_vector`{scaled}",
        pooled * len(tokens.ids) / sum(map(len, documents)),
    )
    sides = [
        [side.words(row) for row in range(len(side))]
        for side in _first_words(lexiscope.sentences(tokens))
    ]
    yield "Additive perplexity", "`nltk.lm`", seconds(lambda _: _nltk_curve(*sides))
    yield "Kneser-Ney perplexity", "`TfidfVectorizer`", usual


def compare(size: str, shape: str) -> None:
    """Run this in a process of its own, so that the peak of memory is its own."""
    texts = texts_of(size, shape)
    ours = _ours(texts)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e9 if sys.platform == "darwin" else 1e6
    )
    peers = chain(_peers(texts), [("Change α", "the first run", ours["first run"])])
    rows = (
        (name, duration(ours[name]), peer, duration(theirs), f"{theirs / ours[name]:,.1f}x")
        for name, peer, theirs in peers
    )
    title = f"{size.title()}, as {len(texts):,} {shape} (Lexiscope's peak: {peak:.1f} GB)"
    table(title, ["Work", "Lexiscope", "Peer", "Its time", "Ratio"], rows)
