"""What it takes to give a table back as it came: its columns, and its rows that had no text."""

from dataclasses import dataclass, replace
from typing import Any

import polars as pl


@dataclass(frozen=True, eq=False)
class Sheet:
    headings: dict[str, str]  # each column's name, in the file's order, and the file's spelling
    text: str  # the column that became the texts
    title: str  # the column that became the titles, or ""
    sources: tuple[int, int]  # the range of `Corpus.source` that its documents have
    blank: pl.DataFrame  # the rows with no text, in every column
    blank_rows: tuple[int, ...] = ()  # their `row`

    def shifted(self, by: int) -> "Sheet":
        return replace(self, sources=(self.sources[0] + by, self.sources[1] + by))

    def to_plain(self) -> dict[str, Any]:
        """As values that JSON holds."""
        return {**vars(self), "blank": self.blank.to_dict(as_series=False)}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Sheet":
        blank = pl.DataFrame(plain["blank"], schema=dict.fromkeys(plain["blank"], pl.String))
        first, end = plain["sources"]
        rows = tuple(plain["blank_rows"])
        return cls(plain["headings"], plain["text"], plain["title"], (first, end), blank, rows)
