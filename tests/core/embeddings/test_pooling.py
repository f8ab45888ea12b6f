import numpy as np
import pytest
from hypothesis import given
from pytest import approx

import lexiscope
from lexiscope.core.embeddings.pooling import POOLINGS, query_vectors
from tests.support.maths import STRICT, WORDS, corpora, random_texts, tokens_of, vectors_of
from tests.support.maths import no_downloads as no_downloads

pytestmark = STRICT


def gensim_point(vectors, texts, text, pooling):
    words = [word for word in text.split() if word in vectors]
    weights = np.ones(len(words))
    if pooling == "tfidf" and len(texts) > 1:
        weights = np.log([len(texts) / sum(w in t.split() for t in texts) for w in words])
    if not weights.any():
        return np.zeros(vectors.vector_size)
    mean = vectors.get_mean_vector(words, weights, pre_normalize=False)
    return mean * len(words) if pooling == "sum" else mean


@pytest.mark.parametrize("pooling", POOLINGS)
@given(texts=corpora)
def test_pooling_agrees_with_gensim(pooling, texts):
    vectors, tokens = vectors_of(WORDS[1:]), tokens_of(texts)
    expected = np.array([gensim_point(vectors, texts, text, pooling) for text in texts])
    assert lexiscope.embed(tokens, vectors, pooling) == approx(expected, abs=1e-5)
    parts = query_vectors(tokens, vectors, tokens.analyzer.read(texts[0]), pooling)[1]
    assert parts.sum(axis=0) == approx(expected[0], abs=1e-5)


def test_pooling_across_thread_batches():
    texts, vectors = random_texts(6000), vectors_of([f"w{n}" for n in range(60)])
    expected = [vectors[text.split()].mean(axis=0) for text in texts]
    assert np.allclose(lexiscope.embed(tokens_of(texts), vectors, "mean"), expected, atol=1e-5)


def test_long_documents_and_stop_words():
    texts, vectors = random_texts(5, longest=3000), vectors_of([f"w{n}" for n in range(60)])
    expected = [vectors[[w for w in text.split() if w != "w0"]].sum(axis=0) for text in texts]
    found = lexiscope.embed(tokens_of(texts, stop_words=["w0"]), vectors)
    assert np.allclose(found, expected, rtol=1e-3, atol=1e-2)
