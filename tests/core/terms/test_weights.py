import itertools

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize

import lexiscope
from lexiscope.core.runtime import formulas
from lexiscope.core.runtime.arrays import largest
from lexiscope.core.terms import views as term_views
from lexiscope.core.terms.weights import IDF, NORMS, TF
from tests.support.maths import (  # noqa: F401
    STRICT,
    any_text,
    as_shown,
    corpora,
    last_value,
    no_downloads,
    random_texts,
    tokens_of,
)

pytestmark = STRICT
ranges = st.tuples(st.integers(1, 4), st.integers(1, 4)).map(lambda pair: tuple(sorted(pair)))
limits = st.sampled_from([(1, 1.0), (2, 1.0), (1, 0.5), (0.3, 3), (1, 1), (1.0, 1.0)])


@settings(max_examples=150)
@given(corpora, ranges, limits, st.sampled_from([None, ["the"]]))
def test_counts_agree_with_scikit_learn(texts, ngrams, df, stop_words):
    theirs = CountVectorizer(ngram_range=ngrams, min_df=df[0], max_df=df[1], stop_words=stop_words)
    tokens = tokens_of(texts, stop_words=stop_words)
    try:
        expected = theirs.fit_transform(texts)
    except ValueError:
        with pytest.raises(lexiscope.InputError):
            lexiscope.count_terms(tokens, ngrams, *df)
        return
    counts = lexiscope.count_terms(tokens, ngrams, *df)
    assert counts.vocabulary.to_list() == theirs.get_feature_names_out().tolist()
    assert np.array_equal(counts.matrix.toarray(), expected.toarray())


@given(corpora, st.integers(0, 99))
def test_every_weighting_and_its_formula(texts, cell):
    counts, tokens = CountVectorizer().fit_transform(texts).toarray(), tokens_of(texts)
    n, df = len(texts), (counts > 0).sum(axis=0)
    tfs = {
        "raw": counts,
        "binary": counts > 0,
        "log": np.log1p(counts),
        "max": counts / counts.max(axis=1, keepdims=True).clip(1),
        "sublinear": (counts > 0) + np.log(counts.clip(1)),
    }
    idfs = {None: 1.0, "plain": np.log(n / df), "smooth": np.log((1 + n) / (1 + df)) + 1}
    row, column = divmod(cell % counts.size, counts.shape[1])
    for tf, idf, norm in itertools.product(TF, IDF, NORMS):
        expected = normalize(tfs[tf] * idfs[idf], norm) if norm else tfs[tf] * idfs[idf]
        table = lexiscope.weigh(tokens, tf=tf, idf=idf, norm=norm)
        assert np.allclose(table.matrix.toarray(), expected)
        shown = last_value(term_views.explain_weight(table, row, column))
        assert shown == as_shown(expected[row, column])


@settings(max_examples=150)
@given(st.lists(any_text, max_size=4))
def test_the_scikit_learn_preset_on_any_unicode(texts):
    texts = [*texts, "A b_c İİ ΟΔΟΣ"]
    theirs = TfidfVectorizer()
    expected = theirs.fit_transform(texts).toarray()
    table = lexiscope.weigh(tokens_of(texts, tokenizer="sklearn"), idf="smooth", norm="l2")
    assert table.terms == theirs.get_feature_names_out().tolist()
    assert np.allclose(table.matrix.toarray(), expected, rtol=0, atol=1e-12)


@given(
    st.sampled_from(["words", "sklearn"]),
    st.sampled_from([{}, {"lowercase": False}, {"stop_words": ["the", "isn't", "e.g."]}]),
    st.tuples(*map(st.sampled_from, (["raw", "binary", "sublinear"], [None, "smooth"], [*NORMS]))),
    st.sampled_from([(1, 1), (1, 2)]),
    limits,
)
@example("words", {}, ("raw", "smooth", "l2"), (1, 1), (1, 1))
@example("words", {}, ("raw", "smooth", "l2"), (1, 1), (1.0, 1.0))
def test_the_scikit_learn_code_gives_the_same_table(tokenizer, options, weighting, ngrams, df):
    texts = ["The cat isn't a cat_dog", "the Dog, the cat's 2 cat", "cat and fox", "A fox cat"]
    tokens = tokens_of(texts, tokenizer=tokenizer, **options)
    tf, idf, norm = weighting
    table = lexiscope.weigh_counts(
        lexiscope.count_terms(tokens, ngrams, *df), tf=tf, idf=idf, norm=norm
    )
    names = {"corpus": tokens.corpus}
    exec(term_views.scikit_learn_call(tokens, table.weighting, ngrams, *df), names)
    assert names["matrix"].toarray() == approx(table.matrix.toarray())


def test_no_scikit_learn_code_where_it_would_differ():
    for text, options, idf in [
        ("a", {}, "plain"),
        ("é", {}, None),
        ("a", {"stem": "porter"}, None),
    ]:
        tokens = tokens_of([text], **options)
        weighting = lexiscope.weigh(tokens, idf=idf).weighting
        assert term_views.scikit_learn_call(tokens, weighting, (1, 1), 1, 1.0) is None


def test_views_of_a_table():
    tokens = tokens_of(["b b a c", "", "c d d d"])
    table = lexiscope.weigh(tokens, idf=None)
    assert lexiscope.window(table, range(1, 3), ["d", "a"]).tolist() == [[0, 0], [3, 0]]
    assert lexiscope.top_terms(table, range(3), 2).rows() == [
        (0, "b", 2), (0, "a", 1), (2, "d", 3), (2, "c", 1),
    ]  # fmt: skip
    assert lexiscope.vocabulary_table(table, ["c", "d"]).rows() == [("c", 2, 2, 1), ("d", 3, 1, 1)]
    assert term_views.matching_terms(table, "D, a").tolist() == [0, 3]
    ordered = term_views.first_terms(table, tokens, np.arange(4), "weight", range(2, 3), 3)
    assert ordered.tolist() == [3, 2, 0]


def test_a_tiny_weight_is_squared_in_brackets():
    # Two superscripts in a row are an error in LaTeX.
    tokens = tokens_of(["a b", *["a"] * 20_000, "c"])
    lines = term_views.explain_weight(lexiscope.weigh(tokens, norm="l2"), 0, 0)
    lines += lexiscope.Searcher(tokens, "tfidf").index.pair_formula(0, 1)
    assert sum(r"10^{-5})^2" in line.latex for line in lines) == 3


def test_numbers_in_formulas():
    shown = map(formulas.number, [100.0, 10.00001, 0.40547, 0.012345678, -0.00001234, -np.inf])
    assert list(shown) == ["100", "10", "0.4055", "0.01235", r"-1.234 \cdot 10^{-5}", r"-\infty"]


@given(st.lists(st.integers(0, 4)), st.integers(-1, 9))
def test_largest_is_a_stable_sort(scores, k):
    expected = sorted(range(len(scores)), key=lambda at: -scores[at])[: max(k, 0)]
    assert largest(np.array(scores), k).tolist() == expected


def test_counting_in_batches_agrees_with_scikit_learn(monkeypatch):
    monkeypatch.setattr("lexiscope.core.text.sequences._COUNTED_AT_ONCE", 1)
    texts = ["", *random_texts(200), ""]
    matrix = lexiscope.weigh(tokens_of(texts), idf=None).matrix
    assert matrix.has_canonical_format
    assert (matrix != CountVectorizer().fit_transform(texts)).nnz == 0


def test_the_opening_terms_are_shared_content_words():
    texts = ["zog zog zog he fire", "fire rain he", "rain fire he", "sun", "sun"]
    tokens = tokens_of(texts)
    table = lexiscope.weigh(tokens)
    first = term_views.first_terms(table, tokens, np.arange(5), "shared", range(3), 5)
    assert [table.terms[at] for at in first] == ["fire", "rain", "zog", "he", "sun"]


def test_n_grams_are_sorted_even_with_control_characters():
    counts = lexiscope.count_terms(tokens_of(["a b a\x01"], tokenizer="whitespace"), (1, 2))
    assert counts.vocabulary.to_list() == ["a", "a\x01", "a b", "b", "b a\x01"]


def test_a_view_that_hides_stop_words_does_not_say_to_turn_them_off():
    with pytest.raises(lexiscope.InputError, match="which this view leaves out"):
        tokens_of(["it is the"]).content.require_terms()
