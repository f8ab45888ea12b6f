import pytest
from pytest import approx

import lexiscope
from lexiscope.core.embeddings.matching import lookup
from tests.support.maths import STRICT, tokens_of, vectors_of
from tests.support.maths import no_downloads as no_downloads

pytestmark = STRICT


@pytest.fixture(scope="module")
def google(google_sample):
    return lexiscope.load_vectors(google_sample)


@pytest.mark.parametrize(
    "text, keys",
    [
        ("the dog and the cat", "the dog the cat"),
        ("And the dog. A cat of mine", "the dog cat mine"),
        ("China", "China"),
        ("Bush said the US told us", "Bush said the US told us"),
        ("China sells china", "China sells china"),
        ("Dogs bark. The dogs sleep", "dogs bark the dogs sleep"),
        ("we met in May, as we may", "we met in May as we may"),
        ("they left america", "they left America"),
    ],
)
def test_which_vectors_a_text_sums(google, text, keys):
    expected = google[keys.split()].sum(axis=0)
    assert lexiscope.embed(tokens_of([text]), google)[0] == approx(expected, abs=1e-5)


def test_a_capital_that_only_starts_sentences_makes_no_name(google):
    tokens = tokens_of(["Great sound", *["it is great"] * 5])
    expected = google[["great", "sound"]].sum(axis=0)
    assert lexiscope.embed(tokens, google)[0] == approx(expected, abs=1e-5)


def test_with_case_kept_a_word_is_looked_up_as_written(google):
    found = lexiscope.embed(tokens_of(["And Dogs and"], lowercase=False), google)[0]
    assert found == approx(google[["And", "Dogs"]].sum(axis=0), abs=1e-5)


def test_typed_words_follow_the_texts_and_their_own_capitals(google):
    typed = ["china", "Bush", "bush", "Dog", "And"]
    found = lexiscope.embed_texts(tokens_of(["we went to China"]), google, typed)
    assert found[:4] == approx(google[["China", "Bush", "bush", "dog"]])
    assert not found[4].any()


def test_every_substitution_is_listed(google):
    tokens = tokens_of(["to China and america, with china", "in China"])
    listed = lexiscope.coverage(tokens, google).substitutions.rows()
    assert listed == [("china", "China", 2), ("america", "America", 1)]


def test_lookup_tries_other_casings_but_not_for_function_words():
    vectors = vectors_of(["apple", "Sydney", "SYDNEY", "Apple", "NASA", "And"])
    asked = ["sydney", "SYDNEY", "Apple", "APPLE", "nasa", "and", "And", "pear"]
    assert lookup(vectors, asked).tolist() == [1, 2, 3, 0, 4, -1, 5, -1]


def test_coverage_is_of_unstemmed_words():
    tokens = tokens_of(["the ponies ponies qqq", "qqq qqq"], stem="english", stop_words="english")
    covered = lexiscope.coverage(tokens, vectors_of(["Ponies"]))
    assert (covered.tokens, covered.vocabulary) == approx((0.4, 0.5))
    assert covered.missing.rows() == [("qqq", 3)]
