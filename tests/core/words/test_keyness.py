from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import chi2_contingency

import lexiscope
from lexiscope import InputError
from tests.support.maths import (
    STRICT,
    no_downloads,  # noqa: F401
    random_texts,
    tokens_of,
)

pytestmark = STRICT


def test_key_words_agree_with_scipy():
    texts, groups = random_texts(30), ["x", "y", "z"] * 10
    a, b = (Counter(" ".join(texts[start::3]).split()) for start in (0, 1))
    keys = lexiscope.key_words(tokens_of(texts, {"group": groups}), "x", "y", "group")
    assert set(keys["Term"]) == set(a + b)
    for term, side, in_a, in_b, likelihood, ratio in keys.rows():
        cells = [[a[term], b[term]], [a.total() - a[term], b.total() - b[term]]]
        expected = chi2_contingency(cells, correction=False, lambda_="log-likelihood").statistic
        assert (in_a, in_b, likelihood) == (a[term], b[term], approx(expected))
        if in_a and in_b:
            assert ratio == approx(np.log2(in_a / a.total() / (in_b / b.total())))
        assert (side == "A") == (in_a / a.total() >= in_b / b.total())


def test_key_words_of_a_document_against_the_rest():
    keys = lexiscope.key_words(tokens_of(["a a b", "b c", "c"]), 0).sort("Term")
    assert keys.select("Count in A", "Count in B").rows() == [(2, 0), (1, 1), (0, 2)]


@given(st.integers(1, 400), st.integers(1, 400), st.integers(1, 50))
def test_a_word_on_one_side_only_has_that_sides_sign(size_a, size_b, times):
    tokens = tokens_of(["x " * size_a, "x " * size_b + "yesterday " * times])
    for side, sign in ((0, -1), (1, 1)):
        row = lexiscope.key_words(tokens, side).filter(Term="yesterday").row(0, named=True)
        assert row["Log ratio"] * sign >= 1
        assert row["Typical of"] == "BA"[side]


def test_half_an_occurrence_stands_in_for_none():
    keys = lexiscope.key_words(tokens_of(["a a a a b", "b b b b b"]), 0)
    assert keys.filter(Term="a")["Log ratio"].item() == approx(3)


@pytest.mark.parametrize("n", [1, 2])
def test_a_reference_counts_as_the_same_texts_in_the_corpus_would(n):
    one, other = random_texts(2, longest=300, seed=3)
    inside = lexiscope.key_words(tokens_of([one, other]), 0, 1, n=n)
    reference = lexiscope.Corpus.from_texts([other])
    assert lexiscope.key_words(tokens_of([one]), reference=reference, n=n).equals(inside)


def test_key_phrases_with_named_sides():
    tokens = tokens_of(["the red fox and the red fox", "a red hen"])
    keys = lexiscope.key_words(tokens, 0, n=2, names=("foxes", "hens")).sort("Term")
    assert keys.columns[2:4] == ["Count in foxes", "Count in hens"]
    assert [row[:4] for row in keys.rows()] == [
        ("red fox", "foxes", 2, 0),
        ("red hen", "hens", 0, 1),
    ]


def test_against_general_frequencies():
    from wordfreq import word_frequency

    tokens = tokens_of(["The whale and the sea, and the whale of 1851, and the whales"])
    keys = lexiscope.key_words(tokens, reference="general")
    assert keys["Term"][0] == "whale" and "1851" not in keys["Term"]
    for term, count in keys.select("Term", "Count in B").rows():
        assert count / 1e8 == approx(word_frequency(term, "en"), rel=0.01)
    stems = lexiscope.key_words(tokens.variant(stem="english"), reference="general")
    assert stems["Count in B"][0] / 1e8 > word_frequency("whale", "en") + word_frequency(
        "whales", "en"
    )
    with pytest.raises(InputError, match="single words"):
        lexiscope.key_words(tokens, reference="general", n=2)


def test_a_side_may_be_any_documents():
    keys = lexiscope.key_words(tokens_of(["a", "a b", "a"]), np.array([0, 2]))
    assert keys.filter(Term="a").row(0)[2:4] == (2, 1)
