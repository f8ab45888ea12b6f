import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.spatial.distance import pdist
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

import lexiscope
from lexiscope.core.embeddings.pooling import POOLINGS, lookup, query_vectors
from tests.support.maths import (  # noqa: F401
    STRICT,
    WORDS,
    corpora,
    no_downloads,
    random_texts,
    tokens_of,
    vectors_of,
)

pytestmark = STRICT
TWO_THEMES = ["cat dog cat", "dog cat", "cat dog dog", "dog cat cat", "ant bee", "bee ant bee", ""]
THEME_VECTORS = vectors_of(["cat", "dog", "ant", "bee"], [[9, 1], [9, 0], [0, 9], [1, 9]])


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


def test_lookup_takes_the_exact_word_and_then_the_commonest_casing():
    vectors = vectors_of(["apple", "Sydney", "SYDNEY", "Apple", "US", "us"])
    asked = ["sydney", "SYDNEY", "Apple", "APPLE", "us", "Us", "pear"]
    assert lookup(vectors, asked).tolist() == [1, 2, 3, 0, 5, 4, -1]


def test_coverage_is_of_unstemmed_words():
    tokens = tokens_of(["the ponies ponies qqq", "qqq qqq"], stem="english", stop_words="english")
    covered = lexiscope.coverage(tokens, vectors_of(["Ponies"]))
    assert (covered.tokens, covered.vocabulary) == approx((0.4, 0.5))
    assert covered.missing.rows() == [("qqq", 3)]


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


@pytest.mark.parametrize("method", ["word2vec", "doc2vec"])
def test_training_gives_the_same_vectors_each_time(method):
    texts, progress = ["", *random_texts(30), ""], []
    one, other = (
        lexiscope.train_vectors(tokens_of(texts), method, progress.append) for _ in range(2)
    )
    assert np.array_equal(one.words.vectors, other.words.vectors)
    assert set(one.words.index_to_key) == set(" ".join(texts).split())
    assert progress[-1] == 1
    if method == "doc2vec":
        assert np.array_equal(one.documents, other.documents)
        assert one.documents.any(axis=1).tolist() == list(map(bool, texts))


def test_pca_keeps_the_distances_between_directions():
    points = np.random.default_rng(0).normal(size=(9, 3))
    points[4] = 0
    places = lexiscope.project(points, "pca", 3)
    assert 4 not in places.rows
    assert pdist(places.coordinates) == approx(pdist(normalize(points[places.rows])))
    assert places.place(5 * points[0]) == approx(places.coordinates[0])
    right_half = np.array([[0, -9], [9, -9], [9, 9], [0, 9]])
    assert np.array_equal(places.inside(right_half), places.rows[places.coordinates[:, 0] > 0])


@pytest.mark.parametrize("layout", ["pca", "tsne"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_map_keeps_themes_apart(layout, dimensions):
    points = lexiscope.embed(tokens_of(TWO_THEMES), THEME_VECTORS)
    places = lexiscope.project(points, layout, dimensions)
    assert places.coordinates.shape == (6, dimensions)
    distances = np.linalg.norm(places.coordinates - places.place(points[0]), axis=1)
    assert distances.argmin() < 4


def test_clusters_are_named_after_their_own_terms():
    tokens = tokens_of(TWO_THEMES)
    labels, names = lexiscope.cluster(tokens, lexiscope.embed(tokens, THEME_VECTORS), 2)
    assert labels.tolist() == [0, 0, 0, 0, 1, 1, -1]
    assert names == ["1: cat, dog", "2: bee, ant"]


def test_a_single_cluster_is_named_after_the_heaviest_terms():
    tokens = tokens_of(["ant bee the fox fox fox", "ant bee the dog dog eel"])
    assert lexiscope.cluster(tokens, lexiscope.embed(tokens, vectors_of()), 1).names == [
        "1: fox, dog, eel"
    ]


@pytest.mark.parametrize("method", ["nmf", "lda"])
@pytest.mark.parametrize("copies", [1, 10])
def test_topics_find_two_themes(method, copies):
    topics = lexiscope.find_topics(tokens_of(TWO_THEMES[:4] * copies + TWO_THEMES[4:]), method, 2)
    if copies == 1:
        found = [set(topics.top_words(topic, 2)["Word"]) for topic in range(2)]
        assert found == [{"cat", "dog"}, {"ant", "bee"}]
    assert topics.words.sum(axis=1) == approx(1)
    assert topics.summary()["Share"].sum() == approx(1)
    assert not topics.documents[-1].any()


def test_topics_of_many_documents_that_share_every_word():
    assert lexiscope.find_topics(tokens_of(["cat cat dog"] * 60), k=1).name(0) == "1: cat, dog"
