import warnings
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
from pytest import approx
from scipy.stats import chi2_contingency

import lexiscope
from lexiscope.core.words import anatomy
from lexiscope.core.words.frequencies import length_histogram
from tests.support.maths import (  # noqa: F401
    STRICT,
    WORDS,
    corpora,
    no_downloads,
    random_texts,
    tokens_of,
)

pytestmark = STRICT
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2)


@given(corpora, phrases, st.sampled_from(["position", "left", "right"]))
def test_concordance_against_brute_force(texts, phrase, sort):
    expected = [
        (words[:at], words[at + len(phrase) :], row + 1, at + 1)
        for row, words in enumerate(map(str.split, texts))
        for at in range(len(words))
        if words[at : at + len(phrase)] == phrase
    ]
    if sort != "position":
        expected.sort(key=lambda line: line[0][::-1][:2] if sort == "left" else line[1][:2])
    lines = lexiscope.concordance(
        tokens_of(texts, stop_words=["the"]), " ".join(phrase), sort
    ).lines()
    found = lines.select("Left", "Right", "Number", "Position").rows()
    assert [(left.split(), right.split(), *place) for left, right, *place in found] == expected
    assert all(match.split() == phrase for match in lines["Match"])


def test_concordance_shows_the_text_as_written():
    tokens = tokens_of(["See: Black,\nHoles! there"], stem="english")
    assert lexiscope.concordance(tokens, "black hole").lines().row(0)[:3] == (
        "See: ", "Black, Holes", "! there",
    )  # fmt: skip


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


def test_key_words_agree_with_scipy():
    texts, groups = random_texts(30), ["x", "y", "z"] * 10
    a, b = (Counter(" ".join(texts[start::3]).split()) for start in (0, 1))
    keys = lexiscope.key_words(tokens_of(texts, {"group": groups}), "x", "y", "group")
    assert set(keys["Term"]) == set(a + b)
    for term, side, in_a, in_b, likelihood, ratio in keys.rows():
        cells = [[a[term], b[term]], [a.total() - a[term], b.total() - b[term]]]
        expected = chi2_contingency(cells, correction=False, lambda_="log-likelihood").statistic
        assert (in_a, in_b, likelihood) == (a[term], b[term], approx(expected))
        assert ratio == approx(np.log2((in_a or 0.5) / a.total() / ((in_b or 0.5) / b.total())))
        assert (side == "A") == (in_a / a.total() >= in_b / b.total())


def test_key_words_of_a_document_against_the_rest():
    keys = lexiscope.key_words(tokens_of(["a a b", "b c", "c"]), 0).sort("Term")
    assert keys.select("Count in A", "Count in B").rows() == [(2, 0), (1, 1), (0, 2)]


def test_dispersion_by_hand():
    tokens = tokens_of(["a a b b", "b c", "b b"], {"part": ["2", None, "2"]})
    summary, by_group, along_text = lexiscope.spread(tokens, ["a", "b b", "z"])
    assert summary.rows() == [("a", 2, 1, 0.5), ("b b", 2, 2, 0.25), ("z", 0, 0, None)]
    assert along_text[1].tolist() == [0, 0, 1, 0, 0, 0, 1, 0]
    summary, by_group, _ = lexiscope.spread(tokens, ["c"], "part")
    assert summary["Unevenness"][0] == 0.75
    assert by_group.rows() == [("2", "c", 0, 0), ("(blank)", "c", 1, 5000)]


def test_top_ngrams_neither_start_nor_end_with_a_stop_word():
    tokens = tokens_of(["bag of words of the bag of words", "bag words"], stop_words="english")
    assert lexiscope.top_ngrams(tokens, 1).rows() == [("bag", 3, 3000), ("words", 3, 3000)]
    assert lexiscope.top_ngrams(tokens, 2).rows() == [("bag words", 1, 1000)]
    assert lexiscope.top_ngrams(tokens, 3).rows() == [("bag of words", 2, 2000)]


def test_zipf_and_lengths():
    tokens = tokens_of(["b b b a", "c c", "", "b d"])
    assert lexiscope.zipf(tokens).rows() == [(1, "b", 4), (2, "c", 2), (3, "a", 1), (4, "d", 1)]
    assert length_histogram(tokens, bins=2).drop("Group").rows() == [(0, 2, 3), (3, 5, 1)]


def test_word_forms():
    forms = lexiscope.word_forms("The ponies", tokens_of(["x"]).analyzer)
    assert forms.rows() == [("the", "the", "the", True), ("ponies", "poni", "pony", False)]


def test_tags_agree_with_nltk(nltk_data):
    import nltk

    text = "Mr. Lee can't swim. The dogs barked loudly!"
    sentences = map(nltk.word_tokenize, nltk.sent_tokenize(text))
    assert lexiscope.tag(text).words == [
        pair for words in sentences for pair in nltk.pos_tag(words)
    ]


def test_textblob_tags_when_nltk_cannot_be_downloaded(monkeypatch):
    monkeypatch.setattr("nltk.data.path", [])
    monkeypatch.delenv("NLTK_DATA", raising=False)
    anatomy._perceptron.cache_clear()
    # TextBlob leaves its lexicon's file open.
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        tagged = lexiscope.tag("The dog is happy.")
    assert tagged.tagger.startswith("TextBlob")
    assert [tag for _, tag in tagged.words] == ["DT", "NN", "VBZ", "JJ", "."]
    assert tagged.counts()["Count"].sum() == 5
