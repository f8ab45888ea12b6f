import numpy as np

import lexiscope
from lexiscope.core.runtime.cache import MISSING, Cache, size_of
from lexiscope.core.runtime.names import Name

A, B, C = map(Name, "abc")


def filled(budget, in_use=()):
    cache = Cache(lambda: budget)
    for name in (A, B):
        cache.put(name, np.zeros(1000, dtype=np.uint8), 1000)
    cache.get(A)
    cache.put(C, np.zeros(1000, dtype=np.uint8), 1000, in_use)
    return [name for name in (A, B, C) if cache.get(name) is not MISSING]


def test_the_least_recently_used_goes_first():
    assert filled(3500) == [A, B, C]
    assert filled(2500) == [A, C]


def test_what_is_in_use_stays_over_the_budget():
    assert filled(2500, in_use={B}) == [A, B, C]


def test_a_dropped_result_is_found_while_someone_holds_its_parts():
    cache, held = Cache(lambda: 10), np.zeros(1000)
    cache.put(A, (held, 3), 8000)
    cache.put(B, np.zeros(1000), 8000)
    assert cache.get(A)[0] is held
    cache.put(B, np.zeros(1000), 8000)
    del held
    assert cache.get(A) is MISSING


def test_shared_arrays_count_once():
    array, seen = np.zeros(1000, dtype=np.uint8), set()
    assert size_of([array, array[:10]], seen) == 1000
    assert size_of(array, seen) == 0
    corpus = lexiscope.Corpus.from_texts(["word " * 20_000])
    assert 100_000 < size_of(corpus, set()) < 110_000
