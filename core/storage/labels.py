"""Labels that people give to documents. docs/store.md gives the format.

No file is ever rewritten. Each change is a new file of dated rows, and the latest row for a
document wins, so two tabs or two replicas can't lose each other's work.
"""

import io
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from ..corpus.documents import Corpus
from ..runtime.errors import InputError
from . import store, upkeep
from .records import changes_folder
from .references import Saved, describe
from .shelf import Shelf

COLUMN = "my_label"
MAX_LABEL_LENGTH = 60
MOST_NAMES = 200
MOST_CHANGE_FILES = 30
SCHEMA = pl.Schema({"identity": pl.Int64, "label": pl.String, "time": pl.Int64})


def in_order(labels: pl.Series) -> list[str]:
    """Alphabetical, so that their buttons keep their places."""
    return sorted(labels.drop_nulls().unique(), key=lambda name: (name.casefold(), name))


@dataclass(frozen=True, eq=False)
class Labels:
    """One row a document, by `Corpus.identity`. A null label was taken off."""

    table: pl.DataFrame

    def __len__(self) -> int:
        return self.table["label"].count()

    @cached_property
    def names(self) -> list[str]:
        return in_order(self.table["label"])

    def given_to(self, identity: np.ndarray) -> pl.Series:
        asked = pl.DataFrame({"identity": identity}, schema={"identity": pl.Int64})
        return asked.join(self.table, "identity", "left", maintain_order="left")["label"]

    def count_absent(self, unsplit: Corpus, pieces: Corpus) -> int:
        """How many are on none of these documents."""
        given = self.table.drop_nulls("label")["identity"]
        present = pl.Series(np.concatenate([unsplit.identity, pieces.identity]))
        return len(given) - present.filter(present.is_in(given.implode())).n_unique()

    def of(self, corpus: Corpus, unsplit: Corpus | None = None) -> pl.Series:
        """Each document's label. A piece with none of its own has that of its source."""
        own = self.given_to(corpus.identity)
        if unsplit is None or unsplit.whole is corpus.whole:
            return own
        sources, first, sizes = np.unique(unsplit.source, return_index=True, return_counts=True)
        place = np.searchsorted(sources, corpus.source).clip(max=len(sources) - 1)
        known = (sources[place] == corpus.source) & (sizes[place] == 1)
        return own.fill_null(self.given_to(np.where(known, unsplit.identity[first[place]], -1)))


NO_LABELS = Labels(SCHEMA.to_frame())


def with_labels(
    corpus: Corpus, labels: Labels, unsplit: Corpus | None = None, start_from: str | None = None
) -> Corpus:
    """The corpus with the column `my_label`.

    Pieces inherit from the documents of `unsplit`. The labels correct the column `start_from`,
    or else the corpus's own `my_label`, as when a download is loaded again.
    """
    values = labels.of(corpus, unsplit)
    if start_from or COLUMN in corpus.fields:
        values = values.fill_null(corpus.column(start_from or COLUMN))
    return corpus.with_column(COLUMN, values)


def names_in(corpus: Corpus) -> list[str]:
    return in_order(corpus.fields[COLUMN]) if COLUMN in corpus.fields else []


def edition(reference: str) -> tuple[str, ...]:
    """Changes whenever the labels do. Raises if they have expired or been deleted."""
    shelf = Shelf()
    try:
        store.record_of(shelf, reference, "labels")
    except store.Gone:
        raise store.Gone(
            "This server doesn't have the labels that the link names, which may have expired or "
            "been deleted: ask for a new link, or go on without them."
        ) from None
    return tuple(shelf.names(changes_folder(reference)))


def latest(changes: Sequence[pl.DataFrame]) -> pl.DataFrame:
    rows = pl.concat([NO_LABELS.table, *changes]).sort("time", "label")
    return rows.unique("identity", keep="last", maintain_order=True)


def read_changes(reference: str) -> dict[str, pl.DataFrame]:
    shelf = Shelf()
    found: dict[str, pl.DataFrame] = {}
    while True:
        names = edition(reference)
        for name in set(names) - set(found):
            if (data := shelf.read(f"{changes_folder(reference)}/{name}")) is not None:
                try:
                    found[name] = pl.read_parquet(io.BytesIO(data), schema=SCHEMA)
                except pl.exceptions.PolarsError:
                    raise InputError(
                        "The server's copy of these labels is damaged: go on without them."
                    ) from None
        # A file that went missing was merged into another, which the next listing shows.
        if found.keys() >= set(names):
            return {name: found[name] for name in names}


def open_labels(reference: str) -> Labels:
    """The labels that a link's `labels` names, as they are now."""
    return Labels(latest(list(read_changes(reference).values())))


def labels_at(reference: str, _edition: tuple[str, ...]) -> Labels:
    """For the cache, which needs another key after each change."""
    return open_labels(reference)


def texts_of(reference: str) -> str:
    """The reference of the texts on which these labels were begun."""
    return store.get(reference, "labels").decode()


def write_change(reference: str, rows: pl.DataFrame, replaced: Sequence[str] = ()) -> None:
    shelf, folder, file = Shelf(), changes_folder(reference), io.BytesIO()
    rows.write_parquet(file, statistics=False)
    old = [f"{folder}/{name}" for name in replaced]
    with upkeep.room_for(shelf, file.tell() - sum(map(shelf.size, old))):
        shelf.write(f"{folder}/{time.time_ns()}.{secrets.token_hex(4)}.parquet", file.getvalue())
    shelf.remove(*old)


def new_labels(texts: str, copy_of: Labels = NO_LABELS) -> Saved:
    """A new set for the texts with this reference, and the key that changes and deletes it."""
    origin = describe(texts)
    saved = Saved(*store.put("labels", origin.label, texts.encode(), origin.upload))
    if copy_of.table.height:
        write_change(saved.reference, copy_of.table)
    return saved


def tidy(label: str | None, in_use: Sequence[str]) -> str | None:
    label = " ".join((label or "").encode(errors="replace").decode().split())
    if len(label) > MAX_LABEL_LENGTH:
        raise InputError(f"That label is over {MAX_LABEL_LENGTH} characters long: shorten it.")
    if label and label not in in_use and len(in_use) >= MOST_NAMES:
        raise InputError(f"There are already {MOST_NAMES} different labels: use one of them.")
    return label or None


def change_labels(
    reference: str, key: str | None, identity: np.ndarray, labels: Sequence[str | None] | pl.Series
) -> None:
    """Give each document its label, or take it off with None."""
    if not store.record_of(Shelf(), reference, "labels").opens_to(key):
        raise InputError("These labels are someone else's: work on a copy of them.")
    changes = read_changes(reference)
    known = latest(list(changes.values()))
    given = pl.Series(labels, dtype=pl.String).fill_null("")
    in_use = Labels(known).names
    tidied = {label: tidy(label, in_use) for label in given.unique()}
    # Later than all that was seen, whatever another replica's clock said.
    now = max(time.time_ns(), int(known["time"].to_numpy().max(initial=0)) + 1)
    columns = {
        "identity": identity,
        "label": given.replace_strict(tidied, return_dtype=pl.String),
        "time": np.full(len(identity), now),
    }
    rows = pl.DataFrame(columns, schema=SCHEMA)
    if len(changes) < MOST_CHANGE_FILES:
        write_change(reference, rows)
    else:
        write_change(reference, latest([known, rows]), list(changes))


def set_label(reference: str, key: str | None, documents: Corpus, label: str | None) -> None:
    """Give all these documents one label, or take theirs off with None."""
    labels = pl.repeat(label, len(documents), dtype=pl.String, eager=True)
    change_labels(reference, key, documents.identity, labels)
