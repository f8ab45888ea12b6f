"""Every feature on every degenerate corpus: a finite result or an InputError, and no warning."""

import dataclasses
from functools import partial

import numpy as np
import polars as pl
import pytest
from maths_support import STRICT, no_downloads, tokens_of, vectors_of  # noqa: F401
from scipy import sparse

import core
from core import term_views
from core.search.query import did_you_mean, parse
from core.search.searcher import METHODS
from core.words.frequencies import length_histogram, typical_words

pytestmark = STRICT
VECTORS = vectors_of()
CORPORA = {
    "empty": [""],
    "blank": [" \n", ""] * 2,
    "punctuation": ["?!", "..."] * 2,
    "stop words": ["the of", "and the"] * 2,
    "one word": ["cat"],
    "one word repeated": ["cat cat cat"],
    "one document": ["The cat bit the dog. The dog ran."],
    "identical": ["cat dog"] * 6,
    "identical words": ["cat"] * 6,
    "mostly empty": ["", "cat dog", "", ""],
    "two kinds": ["cat dog ant", "bee eel fox"] * 4,
    "no vectors": ["qq rr", "ss", "tt", "uu"],
}
QUERIES = ["", "?", "the", "cat", "cat dog zebra", '"cat dog" -ant', '"the"']


def search(method, tokens):
    searcher, last = core.Searcher(tokens, method, vectors=VECTORS), len(tokens) - 1
    for text in QUERIES:
        query = parse(tokens, text)
        yield searcher.search(text), searcher.similar(last), searcher.explain(query, last)
        yield searcher.index.formula(query.kept, last), searcher.in_every_document(query)
        yield did_you_mean(tokens, text, searcher.unknown(query))


def table(tokens, **options):
    made = core.weigh(tokens, tf="max", norm="l2", **options)
    yield made, core.top_terms(made, range(len(tokens)), 3), core.vocabulary_table(made)
    yield term_views.explain_weight(made, 0, 0), core.similar_pairs(made)


def language_model(tokens):
    text = core.sentences(tokens)
    model = core.Predictor(text, tokens.analyzer, 6, min_count=2)
    yield model.commonest(6), model.next_words("", 6, "kneser-ney"), model.generate("zebra", 3)
    yield model.score("cat zebra", 3), core.curves(core.evaluate(text, text), [1])
    yield core.learning_curve(core.learning_steps(*text.hold_out()), "kneser-ney", 0)
    yield core.fold_means(core.cross_validate(text, 2, by="document"), [1])


def classifier(features, tokens):
    labels = np.arange(len(tokens)) % 2
    report = core.classify(tokens, labels, features=features, vectors=VECTORS, folds=2)
    yield report.probabilities, report.strongest(0), report.mistakes(), report.unlabelled()
    yield report.explain(0), report.explain("cat"), report.against_baselines()


def topics(method, tokens):
    found = core.find_topics(tokens, method)
    assert found.words.sum(axis=1) == pytest.approx(1)
    return found, found.summary()


FEATURES = {
    **{method: partial(search, method) for method in METHODS},
    **{
        f"classify {kind}": partial(classifier, kind)
        for kind in ("tfidf", "class-weighted", "counts", "embeddings")
    },
    "table": table,
    "n-gram table": partial(table, ngrams=(1, 5)),
    "language model": language_model,
    "perplexity": lambda t: core.perplexity_curve(t, t, smoothing="kneser-ney"),
    "summary": lambda t: [length_histogram(t), core.zipf(t), typical_words(t)],
    "top n-grams": lambda t: (core.top_ngrams(t, n) for n in (1, 2, 9)),
    "spread": lambda t: core.spread(t, QUERIES),
    "concordance": lambda t: [core.concordance(t, text, "left").lines() for text in QUERIES],
    "collocations": lambda t: [(pairs := core.collocations(t, 1)).scores, pairs.top()],
    "key words": lambda t: core.key_words(t, 0),
    "word forms": lambda t: core.word_forms(t.corpus.texts[0], t.analyzer),
    "count words": core.count_words,
    "embed": lambda t: [core.coverage(t, VECTORS), core.embed(t, VECTORS, "tfidf")],
    "neighbours": lambda t: core.Neighbours(core.embed(t, VECTORS)).of(0),
    "pca": lambda t: core.project(core.embed(t, VECTORS), "pca", 3),
    "t-SNE": lambda t: core.project(core.embed(t, VECTORS), "tsne"),
    "clusters": lambda t: core.cluster(t, core.embed(t, VECTORS)),
    "nmf": partial(topics, "nmf"),
    "lda": partial(topics, "lda"),
    "doc2vec": lambda t: core.train_vectors(t, "doc2vec"),
}


def is_finite(value):
    if sparse.issparse(value):
        return is_finite(value.data)
    if isinstance(value, np.ndarray | float):
        return np.isfinite(value).all()
    if isinstance(value, pl.DataFrame):
        return all(column.is_finite().all() for column in value if column.dtype.is_float())
    if dataclasses.is_dataclass(value):
        return is_finite(vars(value))
    if isinstance(value, dict):
        return is_finite(value.values())
    if isinstance(value, str | pl.Series) or not hasattr(value, "__iter__"):
        return True
    return all(map(is_finite, value))


@pytest.mark.parametrize("feature", FEATURES)
@pytest.mark.parametrize("corpus", CORPORA)
def test_a_finite_result_or_a_plain_message(corpus, feature):
    try:
        assert is_finite(FEATURES[feature](tokens_of(CORPORA[corpus], stop_words="english")))
    except core.InputError as error:
        cause, _, remedy = str(error).partition(": ")
        assert cause and remedy.endswith(".")


@pytest.mark.parametrize(
    "call",
    [
        lambda _: core.Corpus.from_texts([]),
        lambda _: core.Corpus.from_texts(["a"], ["one", "two"]),
        lambda t: core.weigh(t, tf="cubic"),
        lambda t: core.count_terms(t, (2, 1)),
        lambda t: core.top_ngrams(t, 0),
        lambda t: core.key_words(t, 0, 0),
        lambda t: core.cross_validate(core.sentences(t), 0),
        lambda t: core.cluster(t, core.embed(t, VECTORS), 0),
        lambda t: core.find_topics(t, k=0),
    ],
)
def test_impossible_options_are_refused(call):
    with pytest.raises(core.InputError):
        call(tokens_of(CORPORA["two kinds"]))


def test_tagging_no_text(nltk_data):
    assert core.tag(" ").counts().is_empty()
