import json
import os
import random
import shutil
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import fsspec
import pytest

from lexiscope.core.corpus.documents import Corpus, LeftOut
from lexiscope.core.models.catalogue import read_vectors
from lexiscope.core.runtime.errors import InputError
from lexiscope.core.storage import shelf
from lexiscope.core.storage.references import (
    describe,
    open_corpus,
    open_stored_vectors,
    save_corpus,
    save_vectors,
    store,
)
from lexiscope.core.storage.shelf import Shelf
from lexiscope.core.storage.store import delete, purge_expired
from tests.support.loopback import closed_port
from tests.support.paths import ROOT

VERSION_1 = ROOT / "tests/fixtures/store-v1"
NOISE = random.Random(0).randbytes(20_000).hex()
LARGE = Corpus.from_texts([NOISE, "naïve 猫"], ["a", "b"], {"text": ["x", None], "": ["1", "2"]})


@pytest.fixture(scope="module")
def s3_server():
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


def use_s3(monkeypatch, endpoint):
    bucket = f"bucket-{uuid.uuid4().hex}"
    monkeypatch.delenv("AWS_PROFILE", raising=False)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
    monkeypatch.setenv("LEXISCOPE_STORE", f"s3://{bucket}/texts")
    options = {"key": "dummy", "secret": "dummy", "endpoint_url": endpoint}
    monkeypatch.setitem(fsspec.config.conf, "s3", options | {"client_kwargs": {"region_name": "x"}})
    return bucket


@pytest.fixture(params=["folder", "s3", "memory"])
def any_store(request, monkeypatch):
    if request.param == "s3":
        bucket = use_s3(monkeypatch, request.getfixturevalue("s3_server"))
        fsspec.filesystem("s3").mkdir(bucket)
    elif request.param == "memory":
        monkeypatch.setenv("LEXISCOPE_STORE", f"memory://{uuid.uuid4().hex}")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_800_000_000, monotonic=time.monotonic)
    clock.time = lambda: clock.now
    monkeypatch.setattr(store, "time", clock)
    monkeypatch.setattr(store, "_next_purge", float("inf"))
    return clock


def test_texts_come_back_whole_until_their_owner_deletes_them(any_store):
    left_out = (LeftOut("scan.pdf", "no text"),)
    reference, key = save_corpus(Corpus(LARGE.text, LARGE.title, LARGE.fields, left_out), "a.csv")
    opened, origin = open_corpus(reference), describe(reference)
    assert (opened.texts, opened.titles) == ([NOISE, "naïve 猫"], ["a", "b"])
    assert (opened.metadata, opened.left_out) == ({"text": ["x", None], "": ["1", "2"]}, left_out)
    assert (origin.kind, origin.label, origin.expires) == ("stored", "a.csv", None)
    assert "/" not in origin.where
    assert not any(key.encode() in Shelf().read(name) for name in Shelf().sizes())

    for wrong in ("", None, reference, save_corpus(LARGE).delete_key):
        with pytest.raises(InputError, match="delete key"):
            delete(reference, wrong)
    delete(reference, key)
    assert not any(name.startswith(reference) for name in Shelf().sizes())
    for use in (describe, open_corpus):
        with pytest.raises(InputError, match="doesn't have"):
            use(reference)


def test_vectors_come_back_whole(any_store):
    reference, key = save_vectors(read_vectors(b"cat 1 2\ndog 3 4\n", "pets.txt"), "pets.txt")
    vectors = open_stored_vectors(reference)
    assert (vectors.index_to_key, vectors.vectors.tolist()) == (["cat", "dog"], [[1, 2], [3, 4]])
    assert describe(reference).label == "pets.txt"
    with pytest.raises(InputError, match="vectors where texts belong"):
        open_corpus(reference)
    delete(reference, key)
    assert Shelf().sizes() == {}


def test_expiry_is_a_promise_made_when_saving(any_store, clock, monkeypatch):
    lasting = save_corpus(LARGE).reference
    monkeypatch.setenv("LEXISCOPE_EXPIRY_DAYS", "7")
    opened, forgotten = save_corpus(LARGE).reference, save_corpus(LARGE).reference
    monkeypatch.setenv("LEXISCOPE_EXPIRY_DAYS", "1")
    clock.now += 7 * 86_400 - 1
    purge_expired()
    assert describe(opened).expires.isoformat() == "2027-01-22T08:00:00+00:00"
    assert len(open_corpus(forgotten)) == 2

    clock.now += 1
    with pytest.raises(InputError, match="has expired"):
        describe(opened)
    newest = save_corpus(LARGE).reference
    assert {name.partition(".")[0] for name in Shelf().sizes()} == {lasting, newest}


def test_any_visit_purges_now_and_then(clock, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_EXPIRY_DAYS", "1")
    save_corpus(LARGE)
    clock.now += 86_400
    monkeypatch.setattr(store, "_next_purge", 0)
    monkeypatch.setattr(store, "in_background", lambda work: work())
    describe("news")
    assert Shelf().sizes() == {}


def test_the_quota_holds_under_concurrent_saves(any_store, monkeypatch):
    first = save_corpus(LARGE)
    monkeypatch.setenv("LEXISCOPE_QUOTA_MB", str(3.5 * sum(Shelf().sizes().values()) / 1e6))
    with ThreadPoolExecutor(6) as pool:
        saves = [pool.submit(save_corpus, LARGE) for _ in range(6)]
    refusals = [str(save.exception()) for save in saves if save.exception()]
    assert ["LEXISCOPE_QUOTA_MB" in refusal for refusal in refusals] == [True] * 4
    assert len(open_corpus(first.reference)) == 2
    delete(*first)
    assert len(open_corpus(save_corpus(LARGE).reference)) == 2


def test_what_a_crash_left_is_purged_after_a_day(clock):
    Shelf().remove(f"{save_corpus(LARGE).reference}.json")
    purge_expired()
    assert len(Shelf().sizes()) == 1
    clock.now += 86_401
    purge_expired()
    assert Shelf().sizes() == {}


def test_a_failed_save_leaves_nothing(monkeypatch):
    replace = Path.replace

    def fail_on_the_record(path, target):
        if target.endswith(".json"):
            raise OSError("No space left on device")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_record)
    with pytest.raises(InputError, match="store can't be used"):
        save_corpus(LARGE)
    assert Shelf().sizes() == {}


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_the_default_folder_is_private(tmp_path):
    save_corpus(LARGE)
    folder = tmp_path / "data/store"
    assert [p.stat().st_mode & 0o777 for p in (folder, *folder.iterdir())] == [0o700, 0o600, 0o600]


@pytest.mark.parametrize(
    ("suffix", "content", "cause"),
    [
        ("json", b'{"version": 2}', "newer Lexiscope"),
        ("json", b'{"version": 1}', "damaged"),
        ("json", b"", "damaged"),
        ("parquet", b"PAR1", "damaged"),
    ],
)
def test_an_unreadable_entry_is_refused(tmp_path, suffix, content, cause):
    reference = save_corpus(LARGE).reference
    next(tmp_path.rglob(f"*.{suffix}")).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        open_corpus(reference)


def test_an_outage_is_told_apart_from_an_unknown_id(monkeypatch):
    monkeypatch.setattr(shelf, "ANSWER_SECONDS", 0.3)
    with closed_port() as url:
        bucket = use_s3(monkeypatch, url)
        monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
        for use in (lambda: save_corpus(LARGE), lambda: describe("s-" + "0" * 32)):
            with pytest.raises(InputError, match="store can't be used") as raised:
                use()
            assert bucket not in str(raised.value)
        assert open_corpus(save_corpus(Corpus.from_texts(["small"])).reference).texts == ["small"]


def test_version_1_links_and_entries_still_open(tmp_path):
    shutil.copytree(VERSION_1 / "store", tmp_path / "data/store")
    saved = json.loads((VERSION_1 / "references.json").read_text("utf-8"))
    for entry in saved["texts"]:
        corpus = open_corpus(entry["reference"])
        assert describe(entry["reference"]).label == entry["label"]
        assert (corpus.texts, corpus.titles) == (entry["texts"], entry["titles"])
        assert corpus.metadata == entry["metadata"]
        assert list(map(list, corpus.left_out)) == entry["left_out"]
    entry = saved["vectors"]
    vectors = open_stored_vectors(entry["reference"])
    assert {word: vectors[word].tolist() for word in vectors.index_to_key} == entry["vectors"]
    delete(entry["reference"], entry["delete_key"])
    assert len(Shelf().sizes()) == 2
