"""Texts, strategies and checks that the tests of the maths share."""

import re

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import strategies as st

import lexiscope
from tests.support.loopback import closed_port

STRICT = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("no_downloads")]
WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "the"]

documents = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)
corpora = st.lists(documents, min_size=1, max_size=8).filter(any)
queries = documents.filter(bool)

_AWKWARD = [
    *" \t\n\r\x0b\x0c\x1c\x85\xa0\u2028\u3000\u200b\x00",
    *"aB1_.,!?-'’\"`“()İȺ\u212aΣéﬁ\u0301\xad\u200d\ufe0f😀½中",
    *["cat", "n't", "''", "Mr.", "cannot", "हिंदी", "ภาษาไทย", "東京に", "\n\n"],
]
awkward_text = st.lists(st.sampled_from(_AWKWARD), max_size=25).map("".join)
any_text = awkward_text | st.text(max_size=30)


@pytest.fixture
def no_downloads(monkeypatch):
    with closed_port() as url:
        monkeypatch.setenv("LEXISCOPE_VECTORS_MIRROR", url)
        monkeypatch.setenv("LEXISCOPE_NLTK_MIRROR", url)
        yield


def tokens_of(texts, metadata=None, **settings):
    return lexiscope.tokenize(lexiscope.Corpus.from_texts(texts, metadata=metadata), **settings)


def random_texts(count, vocabulary=60, longest=30, seed=0):
    """Words with Zipf-like frequencies."""
    random = np.random.default_rng(seed)
    chances = 1 / np.arange(1, vocabulary + 1)
    lengths = random.integers(1, longest, count)
    ids = random.choice(vocabulary, lengths.sum(), p=chances / chances.sum())
    return [" ".join(f"w{n}" for n in row) for row in np.split(ids, lengths.cumsum()[:-1])]


def vectors_of(words=WORDS, table=None):
    if table is None:
        table = np.random.default_rng(0).normal(0.3, size=(len(words), 12))
    vectors = KeyedVectors(len(table[0]))
    vectors.add_vectors(list(words), np.array(table, dtype=np.float32))
    return vectors


def last_value(lines):
    """The number that a formula ends in."""
    value = lines[-1].latex.rpartition(" = ")[2]
    return float(re.sub(r" \\cdot 10\^\{(-?\d+)\}", r"e\1", value))


def as_shown(value):
    return pytest.approx(value, rel=1e-3, abs=1e-6)
