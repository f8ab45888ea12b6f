import shutil

import pytest

from lexiscope import Corpus
from lexiscope.core.runtime.settings import settings
from lexiscope.core.storage import references, repeats


def large(word="a"):
    return Corpus.from_texts([f"{word} " * 200_000])


def test_the_same_texts_are_stored_once():
    first = repeats.save_corpus_once(large(), "a.txt")
    assert repeats.save_corpus_once(large(), "a.txt") == first
    assert len(list((settings().data_dir / "store").glob("*.parquet"))) == 1
    assert repeats.save_corpus_once(large("b"), "a.txt") != first
    assert references.save_corpus(large(), "a.txt").reference != first


@pytest.mark.parametrize("fate", ["deleted", "expiring"])
def test_an_entry_that_may_not_last_is_saved_again(fate, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_EXPIRY_DAYS", "1" if fate == "expiring" else "0")
    first = repeats.save_corpus_once(large(), "a.txt")
    if fate == "deleted":
        shutil.rmtree(settings().data_dir / "store")
    second = repeats.save_corpus_once(large(), "a.txt")
    assert second != first
    assert references.open_corpus(second).texts == large().texts
