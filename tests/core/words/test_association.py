from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
from pytest import approx

import lexiscope
from lexiscope import InputError
from tests.support.maths import (
    STRICT,
    WORDS,
    as_shown,
    corpora,
    last_value,
    no_downloads,  # noqa: F401
    random_texts,
    tokens_of,
)

pytestmark = STRICT


@pytest.mark.parametrize(
    ("measure", "column", "theirs"),
    [
        ("pmi", "PMI", BigramAssocMeasures.pmi),
        ("t", "t-score", BigramAssocMeasures.student_t),
        ("likelihood", "Log-likelihood", BigramAssocMeasures.likelihood_ratio),
    ],
)
def test_collocations_agree_with_nltk(measure, column, theirs):
    texts = random_texts(200)
    finder = BigramCollocationFinder.from_documents(map(str.split, texts))
    finder.apply_freq_filter(3)
    finder.apply_word_filter(lambda word: word == "w1")
    attracted = {pair for pair, pmi in finder.score_ngrams(BigramAssocMeasures.pmi) if pmi > 0}
    expected = {" ".join(p): score for p, score in finder.score_ngrams(theirs) if p in attracted}
    pairs = lexiscope.collocations(tokens_of(texts, stop_words=["w1"]), 3)
    top = pairs.top(measure, 10_000)
    assert dict(top.select("Pair", column).rows()) == approx(expected)
    assert top[column].is_sorted(descending=True)
    with_word = {pair for pair in expected if "w2" in pair.split()}
    assert set(pairs.top(measure, 10_000, "W2")["Pair"]) == with_word


def test_the_pairs_of_a_phrase():
    pairs = lexiscope.collocations(tokens_of(["said Mr. Knightley smiling", "Mr. Elton came"]), 1)
    found = set(pairs.top(word="Mr. Knightley")["Pair"])
    assert found == {"said Mr. Knightley", "Mr. Knightley smiling"}


@given(
    corpora,
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=2),
    st.integers(0, 4),
    st.integers(1, 4),
)
def test_collocates_against_brute_force(texts, phrase, left, right):
    before, after, hits, size = Counter(), Counter(), 0, len(phrase)
    for words in map(str.split, texts):
        for at in range(len(words)):
            if words[at : at + size] == phrase:
                hits += 1
                before.update(words[max(at - left, 0) : at])
                after.update(words[at + size : at + size + right])
    seen, every = before + after, Counter(" ".join(texts).split())
    near = lexiscope.collocates(tokens_of(texts), " ".join(phrase), left, right)
    assert set(near.table["Word"]) == set(seen)
    for row in near.table.iter_rows(named=True):
        word = row["Word"]
        expected = seen.total() * every[word] / every.total()
        assert (row["Left"], row["Right"]) == (before[word], after[word])
        assert row["PMI"] == approx(np.log2(seen[word] / expected))
        assert row["t-score"] == approx((seen[word] - expected) / seen[word] ** 0.5)
        assert row["logDice"] == approx(14 + np.log2(2 * seen[word] / (hits + every[word])))
        assert last_value(near.formula(word)) == as_shown(row["Log-likelihood"])


def test_collocates_agree_with_nltk():
    text = " ".join([*random_texts(200), "end " * 5])
    finder = BigramCollocationFinder.from_words(text.split(), window_size=6)
    near = lexiscope.collocates(tokens_of([text], stop_words=["w0"]), "w9", left=0, right=5)
    assert len(near) > 20 and "w0" not in near.table["Word"]
    for word, likelihood, pmi in near.table.select("Word", "Log-likelihood", "PMI").rows():
        assert pmi == approx(finder.score_ngram(BigramAssocMeasures.pmi, "w9", word))
        # NLTK divides each cell by the window's 5 places.
        theirs = finder.score_ngram(BigramAssocMeasures.likelihood_ratio, "w9", word)
        assert likelihood == approx(5 * theirs, abs=1e-6)


def test_an_empty_window_is_refused():
    with pytest.raises(InputError, match="holds at least one"):
        lexiscope.collocates(tokens_of(["a b"]), "a", 0, 0)
