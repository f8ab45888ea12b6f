import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lexiscope
from lexiscope.core.runtime.cache import Cache, size_of


def kilobyte():
    return np.zeros(1000, dtype=np.uint8)


def test_callers_share_one_computation():
    cache, calls, together = Cache(1e6), [], threading.Barrier(6)

    def compute():
        calls.append(np.sort(np.random.default_rng(0).random(50_000)))
        return calls[-1]

    def ask(_):
        together.wait()
        return cache.get("key", compute)

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(ask, range(6)))
    assert len(calls) == 1
    assert all(result is calls[0] for result in results)


def test_a_failure_is_not_kept():
    cache = Cache(1e6)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0)
    assert cache.get("key", lambda: 1) == 1


def test_the_least_recently_used_go_first():
    cache = Cache(2500)
    for key in "abac":
        cache.get(key, kilobyte)
    assert [key in cache for key in "abc"] == [True, False, True]


def test_entries_in_use_and_the_newest_stay_however_large():
    cache = Cache(10)
    for key in "abc":
        cache.get(key, kilobyte, in_use={"a"})
    assert [key in cache for key in "abc"] == [True, False, True]


def test_shared_arrays_count_once():
    array = kilobyte()
    assert size_of([array, array[:10], {1: array}], set()) == pytest.approx(1000, abs=50)


def test_forget_drops_all_that_was_made_from_a_corpus():
    cache, keys = Cache(1e9), {}

    def step(name, work, argument):
        keys[name] = (work, argument)
        return cache.get(keys[name], lambda: work(argument))

    corpora = {
        name: lexiscope.Corpus.from_texts(["One cat. Two cats."]) for name in ("gone", "kept")
    }
    for name, corpus in corpora.items():
        tokens = step((name, 1), lexiscope.tokenize, corpus)
        step((name, 2), lexiscope.weigh_counts, step((name, 3), lexiscope.count_terms, tokens))
        text = step((name, 4), lexiscope.sentences, tokens)
        train, _ = step((name, 5), type(text).hold_out, text)
        step((name, 6), len, train)
    cache.forget(corpora["gone"])
    assert {name for name, key in keys.items() if key in cache} == {
        name for name in keys if name[0] == "kept"
    }
