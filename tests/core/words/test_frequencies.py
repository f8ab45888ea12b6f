import lexiscope
from lexiscope.core.words.frequencies import length_histogram
from tests.support.maths import (
    STRICT,
    no_downloads,  # noqa: F401
    tokens_of,
)

pytestmark = STRICT


def test_top_ngrams_neither_start_nor_end_with_a_stop_word():
    tokens = tokens_of(["bag of words of the bag of words", "bag words"], stop_words="english")
    assert lexiscope.top_ngrams(tokens, 1).rows() == [("bag", 3, 3000), ("words", 3, 3000)]
    assert lexiscope.top_ngrams(tokens, 2).rows() == [("bag words", 1, 1000)]
    assert lexiscope.top_ngrams(tokens, 3).rows() == [("bag of words", 2, 2000)]


def test_zipf_and_lengths():
    tokens = tokens_of(["b b b a", "c c", "", "b d"])
    assert lexiscope.zipf(tokens).rows() == [(1, "b", 4), (2, "c", 2), (3, "a", 1), (4, "d", 1)]
    assert length_histogram(tokens, bins=2).drop("Group").rows() == [(0, 2, 3), (3, 5, 1)]
