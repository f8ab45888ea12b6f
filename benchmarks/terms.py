"""From text to tokens and TF-IDF, beside scikit-learn."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any

import numpy as np
import Stemmer
from sklearn.feature_extraction.text import TfidfVectorizer

import lexiscope
from lexiscope.core.text.tokens import Tokens

from .cases import Case

FILTERED_ROWS = 500_000


def _tfidf(tokens: Tokens, **options: Any) -> Tokens:
    lexiscope.weigh(tokens, idf="smooth", norm="l2", **options)
    return tokens


def cases(texts: list[str]) -> Iterator[Case]:
    def tokens(**settings: Any) -> Tokens:
        return lexiscope.tokenize(lexiscope.Corpus.from_texts(texts), **settings)

    def weighed() -> Tokens:
        return _tfidf(tokens())

    def refit(**options: Any) -> Callable[[], object]:
        return lambda: TfidfVectorizer(**options).fit_transform(texts)

    def again(**settings: Any) -> Callable[[Tokens], object]:
        return lambda made: _tfidf(lexiscope.tokenize(made.corpus, **settings))

    def many_rows() -> lexiscope.Corpus:
        rows = [text[:150] for text in islice(cycle(texts), FILTERED_ROWS)]
        return lexiscope.tokenize(lexiscope.Corpus.from_texts(rows)).corpus

    split, stemmer = TfidfVectorizer().build_analyzer(), Stemmer.Stemmer("english", 1_000_000)
    peer, refitting = "`TfidfVectorizer`", "refitting it"
    yield Case("Text to TF-IDF", lambda _: weighed(), peer_name=peer, peer=refit(), headline=True)
    yield Case(
        "Change tf and idf",
        lambda made: lexiscope.weigh(made, tf="sublinear", idf=None, norm="l2"),
        weighed,
        refitting,
        refit(sublinear_tf=True, use_idf=False),
    )
    stopped = refit(stop_words="english")
    yield Case("Change stop words", again(stop_words="english"), weighed, refitting, stopped)
    stemmed = refit(analyzer=lambda text: stemmer.stemWords(split(text)))
    yield Case("Change stemming", again(stem="english"), weighed, refitting, stemmed)
    yield Case("TF-IDF of words and pairs", lambda made: _tfidf(made, ngrams=(1, 2)), tokens)
    yield Case("NLTK's tokeniser", lambda _: tokens(tokenizer="nltk"))
    yield Case(
        f"Tokens of half of {FILTERED_ROWS:,} rows",
        lambda corpus: lexiscope.tokenize(corpus.take(np.arange(0, FILTERED_ROWS, 2))),
        many_rows,
    )
