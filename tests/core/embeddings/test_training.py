import numpy as np
import pytest

import lexiscope
from lexiscope.core.runtime import progress
from tests.support.maths import STRICT, random_texts, tokens_of
from tests.support.maths import no_downloads as no_downloads

pytestmark = STRICT


@pytest.mark.parametrize("method", ["word2vec", "doc2vec"])
def test_training_gives_the_same_vectors_each_time(method):
    texts, heard = ["", *random_texts(30), ""], []
    tokens = tokens_of(texts)
    with progress.heard_by(heard.append):
        one = lexiscope.train_vectors(tokens, method)
    other = lexiscope.train_vectors(tokens_of(texts), method)
    assert np.array_equal(one.words.vectors, other.words.vectors)
    assert set(one.words.index_to_key) == set(" ".join(texts).split())
    shares = [share for share in heard if share is not None]
    assert shares == sorted(shares) and len(set(shares)) > 20 and shares[-1] == 1
    if method == "doc2vec":
        assert np.array_equal(one.documents, other.documents)
        assert one.documents.any(axis=1).tolist() == list(map(bool, texts))


def test_word2vec_equals_gensims():
    from gensim.models import Word2Vec

    texts = random_texts(30)
    expected = Word2Vec([t.split() for t in texts], min_count=1, epochs=30, workers=1, seed=0).wv
    assert np.array_equal(lexiscope.train_vectors(tokens_of(texts)).words.vectors, expected.vectors)


@pytest.mark.parametrize("method", ["word2vec", "doc2vec"])
def test_training_stops_in_the_middle_of_a_pass(method):
    tokens, heard = tokens_of(random_texts(3000)), []

    def cancel_soon(share):
        heard.append(share)
        if len(heard) > 8:
            raise progress.Cancelled

    with progress.heard_by(cancel_soon), pytest.raises(progress.Cancelled):
        lexiscope.train_vectors(tokens, method)
    assert len(heard) <= 11
