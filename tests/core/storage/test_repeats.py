import shutil
import sys

import pytest

from lexiscope import Corpus, InputError, command
from lexiscope.core.runtime.settings import settings
from lexiscope.core.storage import references, repeats


def large(word="a"):
    return Corpus.from_texts([f"{word} " * 200_000])


def test_the_same_texts_are_stored_once():
    first = repeats.save_corpus_once(large(), "a.txt")
    assert repeats.save_corpus_once(large(), "a.txt") == first
    assert len(list((settings().data_dir / "store").glob("*.parquet"))) == 1
    assert repeats.save_corpus_once(large("b"), "a.txt") != first
    assert references.save_corpus(large(), "a.txt") != first


@pytest.mark.parametrize("fate", ["deleted", "expiring"])
def test_an_entry_that_may_not_last_is_saved_again(fate, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_EXPIRY_DAYS", "1" if fate == "expiring" else "0")
    first = repeats.save_corpus_once(large(), "a.txt")
    if fate == "deleted":
        shutil.rmtree(settings().data_dir / "store")
    second = repeats.save_corpus_once(large(), "a.txt")
    assert second != first
    assert references.open_corpus(second.reference).texts == large().texts


def run(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["lexiscope", *arguments])
    monkeypatch.setattr(command, "version", lambda _: "not installed")
    capsys.readouterr()
    command.main()
    return capsys.readouterr().out.splitlines()


def test_the_command_lists_and_deletes_its_copies(tmp_path, monkeypatch, capsys):
    versions = []
    for name, word in [("a.txt", "one"), ("a.txt", "two"), ("b.txt", "one")]:
        (tmp_path / name).write_text(large(word).texts[0])
        versions.append(command.load([str(tmp_path / name)]))
    visitors = references.save_corpus(large()).reference
    # As store version 1 noted its copies, without a key.
    keyless = references.save_corpus(large(), "old.txt").reference
    (repeats.notes_folder() / "0").write_text(keyless)

    listed = {line.split()[0]: line.split()[3:] for line in run(monkeypatch, capsys, "--list")}
    assert listed == {
        versions[1]: ["2", "versions", "a.txt"],
        versions[2]: ["1", "version", "b.txt"],
        keyless: ["1", "version", "old.txt"],
    }
    with pytest.raises(SystemExit, match="No copy is named"):
        run(monkeypatch, capsys, "--delete", visitors)
    assert len(run(monkeypatch, capsys, "--delete", "a.txt")) == 1
    for reference in versions[:2]:
        with pytest.raises(InputError, match="doesn't have"):
            references.open_corpus(reference)
    assert len(run(monkeypatch, capsys, "--delete", "all")) == 2
    assert run(monkeypatch, capsys, "--list") == ["No copies are kept."]
    assert {path.name[:34] for path in settings().data_dir.rglob("*.*")} == {visitors}
    assert repeats.notes() == {}
