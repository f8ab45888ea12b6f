import gzip
import pickle
import struct

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.core.models.catalogue import load_vectors, read_vectors
from lexiscope.core.runtime.errors import InputError

GLOVE = b"cat 1 2\ndog 3 -4.5\n"
BINARY = b"2 2\ncat " + struct.pack("<2f", 1, 2) + b"\ndog " + struct.pack("<2f", 3, -4.5) + b"\n"


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "data",
    [
        GLOVE,
        BINARY,
        b"2 2\n" + GLOVE,
        b"\xef\xbb\xbf2 2\r\ncat 1 2 \r\ndog 3 -4.5 \r\n\r\n",
        b"cat\t1\t2\ndog\t3e0\t-4.5",
        b"3 2\ncat 1 2\ncat 9 9\ndog 3 -4.5\n",
    ],
)
def test_every_format_gives_the_same_vectors(data, compress):
    vectors = read_vectors(compress(data), "any.name")
    assert vectors.index_to_key == ["cat", "dog"]
    assert vectors.vectors.tolist() == [[1, 2], [3, -4.5]]
    assert vectors.most_similar("cat")[0][0] == "dog"


def test_a_glove_word_may_hold_spaces():
    assert read_vectors(GLOVE + b". . . 5 6\n", "glove.txt")[". . ."].tolist() == [5, 6]


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("dimensions", [1, 7, 300])
def test_reads_what_gensim_writes(tmp_path, binary, dimensions):
    written = KeyedVectors(dimensions)
    words = [f"wörd{i}" for i in range(700)]
    written.add_vectors(words, np.random.default_rng(0).normal(size=(700, dimensions)))
    written.save_word2vec_format(str(tmp_path / "v.gz"), binary=binary)
    vectors = load_vectors(tmp_path / "v.gz")
    assert vectors.index_to_key == words
    np.testing.assert_array_equal(vectors.vectors, written.vectors)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "doesn't start"),
        (b"0 300\n", "doesn't start"),
        (b"Dear diary, it rained.\n", "doesn't start"),
        (pickle.dumps({"cat": [1, 2]}), "doesn't start"),
        (b"1 99999999\n", "dimensions"),
        (b"999999999999 300\ncat 1", "LEXISCOPE_MAX_VECTORS_MB"),
        (b"3 2\n" + GLOVE, "cut short"),
        (BINARY[:-3], "cut short"),
        (gzip.compress(GLOVE, mtime=0)[:-5], "cut short"),
        (b"1 2\n" + GLOVE, "more words"),
        (b"1" + BINARY[1:], "more words"),
        (b"2 1\n" + GLOVE, "row 1 isn't"),
        (GLOVE + b"eel 1\n", "row 3 isn't"),
        (GLOVE + b"eel 1 2 3\n", "row 3 isn't"),
        (GLOVE + b"\neel 1 2\n", "blank line"),
        (GLOVE + b"eel one two\n", "text where numbers"),
        (GLOVE + b"eel nan 1\n", "NaN"),
        (GLOVE + b"eel 1e99 1\n", "infinite"),
        (b"1 1\ncat " + struct.pack("<f", np.nan), "NaN"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_vectors(data, "bad.txt")


@pytest.mark.parametrize(
    ("filler", "cause"),
    [(b"cat 1 2\n", "MAX_VECTORS_MB"), (b"\n", "blank line"), (b"a", "too long")],
)
def test_a_file_that_unpacks_to_far_more_is_refused(monkeypatch, filler, cause):
    monkeypatch.setenv("LEXISCOPE_MAX_VECTORS_MB", "1")
    with pytest.raises(InputError, match=cause):
        read_vectors(gzip.compress(GLOVE + filler * 2_000_000), "big.gz")


@given(
    st.sampled_from([GLOVE, BINARY, gzip.compress(BINARY, mtime=0)]),
    st.integers(0, 40),
    st.binary(),
)
def test_damage_gives_usable_vectors_or_a_plain_error(data, place, noise):
    try:
        vectors = read_vectors(data[:place] + noise + data[place + 1 :], "damaged")
    except InputError as error:
        assert "damaged" in str(error)
    else:
        assert vectors.vectors.shape == (len(vectors.key_to_index), vectors.vector_size)
        assert np.isfinite(vectors.vectors).all()
