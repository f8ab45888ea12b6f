"""A collection of documents, with their titles and metadata."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ..runtime.errors import InputError
from ..runtime.settings import settings, variable


class LeftOut(NamedTuple):
    """A file, row or page that did not become a document."""

    place: str
    reason: str


def check_document_count(count: int) -> None:
    limit = settings().max_documents
    if count > limit:
        raise InputError(
            f"That makes {count:,} documents, over the limit of {limit:,} "
            f"({variable('max_documents')}): load fewer texts, or split them into larger pieces."
        )


def strings(values: Iterable[object]) -> pl.Series:
    """The values as text. None, and what tables mark a missing value with, become null."""
    if isinstance(values, pl.Series) and values.dtype == pl.String:
        return values.alias("")

    def spelled(value: object) -> str | None:
        text = str(value)
        return None if text in ("None", "nan", "<NA>", "NaT") else text

    return pl.Series([v if isinstance(v, str) else spelled(v) for v in values], dtype=pl.String)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Immutable columns of strings, one row a document. Blank metadata is null."""

    text: pl.Series
    title: pl.Series
    fields: Mapping[str, pl.Series] = field(default_factory=dict)
    left_out: tuple[LeftOut, ...] = ()
    # Lets every tokenisation of this corpus share one pass over its text.
    memo: dict[Any, Any] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if not len(self.text):
            raise InputError(
                "There is no text to read: paste some, or upload a file that has some."
            )
        if any(len(column) != len(self.text) for column in (self.title, *self.fields.values())):
            raise InputError("Give one title, and one value in each column, for every text.")

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        titles: Iterable[str] | None = None,
        metadata: Mapping[str, Iterable[object]] | None = None,
    ) -> "Corpus":
        text = strings([texts] if isinstance(texts, str) else texts)
        check_document_count(len(text))
        if titles is None:
            title = "Document " + pl.int_range(1, len(text) + 1, eager=True).cast(pl.String)
        else:
            title = strings(titles)
        fields = {name: strings(values) for name, values in (metadata or {}).items()}
        return cls(text.fill_null(""), title, fields)

    @classmethod
    def join(cls, parts: Sequence["Corpus"]) -> "Corpus":
        """The parts' documents in order. A column that a part lacks is blank there."""

        def column(part: Corpus, name: str) -> pl.Series:
            return part.fields[name] if name in part.fields else part.text.clear(len(part))

        check_document_count(sum(map(len, parts)))
        names = dict.fromkeys(name for part in parts for name in part.fields)
        return cls(
            pl.concat([part.text for part in parts], rechunk=True),
            pl.concat([part.title for part in parts], rechunk=True),
            {n: pl.concat([column(part, n) for part in parts], rechunk=True) for n in names},
            tuple(item for part in parts for item in part.left_out),
        )

    def __len__(self) -> int:
        return len(self.text)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents>"

    @cached_property
    def texts(self) -> list[str]:
        return self.text.to_list()

    @cached_property
    def titles(self) -> list[str]:
        return self.title.to_list()

    @cached_property
    def metadata(self) -> dict[str, list[str | None]]:
        return {name: column.to_list() for name, column in self.fields.items()}

    def column(self, name: str) -> pl.Series:
        if name not in self.fields:
            known = ", ".join(self.fields) or "none"
            raise InputError(f"These texts have no column “{name}”. Their columns: {known}.")
        return self.fields[name]

    def take(self, rows: Sequence[int] | np.ndarray) -> "Corpus":
        index = np.asarray(rows, dtype=np.int64)
        fields = {name: column.gather(index) for name, column in self.fields.items()}
        return Corpus(self.text.gather(index), self.title.gather(index), fields)

    def without(self, rows: Sequence[int] | np.ndarray) -> "Corpus":
        kept = np.delete(np.arange(len(self)), list(rows))
        if not len(kept):
            raise InputError("That would remove every document: keep at least one.")
        return self.take(kept)

    def rows_where(self, only: Mapping[str, Sequence[str]]) -> np.ndarray:
        """The documents that, in each named column, hold one of the given values."""
        kept = np.ones(len(self), dtype=bool)
        for name, values in only.items():
            kept &= self.column(name).is_in(list(values)).fill_null(False).to_numpy()
        if not kept.any():
            raise InputError("No document passes this filter: choose other values, or clear it.")
        return np.flatnonzero(kept)

    def where(self, only: Mapping[str, Sequence[str]]) -> "Corpus":
        return self.take(self.rows_where(only))

    def groupings(self, most: int = 1000) -> dict[str, list[str]]:
        """The columns with few enough values to filter or colour by, and those values."""
        distinct = {n: c.drop_nulls().unique(maintain_order=True) for n, c in self.fields.items()}
        return {
            name: natural_order(values).to_list()
            for name, values in distinct.items()
            if 0 < len(values) <= most and (values.str.len_chars() <= 200).all()
        }


def natural_order(values: pl.Series) -> pl.Series:
    """Numbers by size, then anything else as it came."""
    numbers = values.cast(pl.Float64, strict=False)
    return pl.select(
        pl.lit(values).sort_by(numbers, nulls_last=True, maintain_order=True)
    ).to_series()
