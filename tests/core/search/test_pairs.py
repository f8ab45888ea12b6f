import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

import lexiscope
from lexiscope.core.search import joining, pairs
from tests.support.maths import corpora, random_texts, tokens_of

pytestmark = pytest.mark.filterwarnings("error")


def table_of(texts, idf="smooth"):
    return lexiscope.weigh(tokens_of(texts), idf=idf, norm="l2")


def every_pair(texts):
    cosines = cosine_similarity(TfidfVectorizer().fit_transform(texts)).round(9)
    every = [(-cosines[a, b], a, b) for a, b in zip(*np.triu_indices(len(texts), 1), strict=True)]
    return sorted(pair for pair in every if pair[0] < 0)


@given(corpora, st.integers(0, 12))
def test_similar_pairs_against_brute_force(texts, k):
    found, expected = lexiscope.similar_pairs(table_of(texts), k), every_pair(texts)[:k]
    assert list(zip(found.first, found.second, strict=True)) == [pair[1:] for pair in expected]
    assert (found.cosines, found.floor) == (approx([-pair[0] for pair in expected]), 0)


@pytest.mark.parametrize("k", [1, 10, 5000])
@pytest.mark.parametrize("work", [0, 60_000, 10**9])
def test_similar_pairs_when_pruned_and_in_blocks(monkeypatch, k, work):
    monkeypatch.setattr(pairs, "_PASS_WORK", work)
    monkeypatch.setattr(pairs, "_SMALL_WORK", 0)
    monkeypatch.setattr(joining, "_BLOCK_WORK", 8000)
    texts = random_texts(250, vocabulary=400)
    texts += ["", texts[0], *(f"{text} w7" for text in texts[:20])]
    found, every = lexiscope.similar_pairs(table_of(texts), k), every_pair(texts)
    assert found.cosines == approx([-c for c, _, _ in every if -c >= found.floor][:k])
    cosines, listed = {(a, b): -c for c, a, b in every}, list(zip(*found[:2], strict=True))
    assert found.cosines == approx([cosines[pair] for pair in listed])
    assert len(set(listed)) == len(listed) > 0


def test_form_letters_are_not_compared_each_with_each(monkeypatch):
    compared = []
    cosines = joining.row_cosines
    monkeypatch.setattr(
        joining, "row_cosines", lambda *a: compared.append(len(a[1])) or cosines(*a)
    )
    letters = [f"Dear customer your order {n} has left our store" for n in range(20_000)]
    found = lexiscope.similar_pairs(table_of(letters, None))
    assert found.cosines == approx([8 / 9] * 50)
    assert 0 < sum(compared) <= 2 * len(letters)


def test_alike_documents_are_put_side_by_side():
    table = table_of(["cat dog", "oil gas", "cat dog pet", "sun", "oil gas coal", "dog pet"])
    order = lexiscope.order_by_similarity(table, range(6)).tolist()
    places = [sorted(map(order.index, group)) for group in ([0, 2, 5], [1, 4])]
    assert [own[-1] - own[0] for own in places] == [2, 1]
    assert sorted(order) == list(range(6))
