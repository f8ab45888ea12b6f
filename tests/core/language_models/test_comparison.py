import numpy as np
import polars as pl
import pytest
from hypothesis import given
from pytest import approx

import lexiscope
from lexiscope.core.language_models import comparison
from lexiscope.core.models import gpt2
from tests.support.maths import any_text, tokens_of


@pytest.fixture
def read_by_gpt2(monkeypatch):
    read = []
    monkeypatch.setattr(gpt2, "bits", lambda texts: (read.extend(texts) or np.ones(len(texts)), 0))
    return read


def sentences(*texts):
    return lexiscope.sentences(tokens_of(texts, stem="english"))


@given(any_text.map(lambda text: " ".join(f"a{text}a".split())))
def test_no_character_goes_unscored(text):
    assert "".join(comparison._exact_tokens(pl.Series([text])).words(0)) == f" {text}"


def test_both_models_score_the_same_bytes(read_by_gpt2):
    scores = lexiscope.bits_per_byte(
        sentences("Cats run.", "Cats sit."), sentences("Cats\n  é."), 1
    )
    assert (read_by_gpt2, scores.bytes, scores.unknown_words) == (["Cats é."], 8, 1)
    # Training has " Cats", <unk>, "." and </s> twice each, and D = 4. The end is not charged.
    assert scores.table([1], False).rows() == [
        ("α = 1", 1, approx(6), scores.spelling_bits, approx((6 + scores.spelling_bits) / 8)),
        ("distilgpt2", None, 1, None, 1 / 8),
    ]


def test_calling_every_word_unknown_gains_nothing(read_by_gpt2):
    parts = lexiscope.sentences(lexiscope.tokenize(lexiscope.load_sample("cafe"))).hold_out()
    usual, ignorant = (lexiscope.bits_per_byte(*parts, 2, least).table([]) for least in (2, 1000))
    assert ignorant["Word bits"][1] < usual["Word bits"][1] / 5
    assert ignorant["Bits per byte"][1] > usual["Bits per byte"][1]


def test_spelling_is_a_probability():
    examples = pl.Series(["aa", "ab", "b"])
    words = ["", "a", "b", "aa", "ab", "ba", "bb"]
    chances = [2 ** -comparison._spelling_bits(examples, pl.Series([word])) for word in words]
    assert 0.4 < sum(chances) < 1
