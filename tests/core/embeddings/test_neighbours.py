import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import cosine_similarity

import lexiscope
from tests.support.maths import STRICT, vectors_of
from tests.support.maths import no_downloads as no_downloads

pytestmark = STRICT


def test_a_document_with_no_vector_is_nobodys_neighbour():
    points = np.array([[1.0, 0], [0, 0], [-2, 1], [3, 1]])
    near = lexiscope.Neighbours(points)
    assert near.of(0).documents.tolist() == [3, 2]
    assert near.of(0).scores == approx(cosine_similarity(points)[0, [3, 2]])
    assert near.of(1).total == 0


def test_nearest_words_agree_with_gensim():
    vectors = vectors_of()
    expected = vectors.most_similar(["cat", "dog"], ["ant"], topn=3)
    found = lexiscope.nearest_words(vectors, ["Cat", "dog"], ["ant"], 3).rows()
    assert found == [(word, approx(cosine, abs=1e-6)) for word, cosine in expected]
    with pytest.raises(lexiscope.InputError, match="lack “gnu”"):
        lexiscope.nearest_words(vectors, ["gnu"])
    with pytest.raises(lexiscope.InputError, match="cancel"):
        lexiscope.nearest_words(vectors, ["cat"], ["cat"])


def test_a_word_with_a_zero_vector_is_nobodys_neighbour():
    vectors = vectors_of(["pad", "cat", "dog"], [[0, 0], [1, 0], [-3, 4]])
    assert lexiscope.nearest_words(vectors, ["cat"]).rows() == [("dog", approx(-0.6))]
