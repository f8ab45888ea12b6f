"""Colouring documents by a column."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from ..frame.texts import Texts
from .markup import BLUE, COLOURS, GREY


def _coloured_values(texts: Texts) -> list[str]:
    """The first values of the colour column each have a colour, and the rest share grey."""
    return texts.groupings[texts.colour][: len(COLOURS) - 1] if texts.colour else []


def group_colour(texts: Texts, value: str | None) -> str:
    values = _coloured_values(texts)
    return COLOURS[values.index(value)] if value in values else GREY if texts.colour else BLUE


def by_colour(texts: Texts, frame: pl.DataFrame, column: str) -> Iterable[tuple[Any, pl.DataFrame]]:
    """The frame's rows for each value that has a colour, and then (as None) the others."""
    known = pl.col(column).cast(pl.Enum(_coloured_values(texts)), strict=False)
    return (
        frame.with_columns(known)
        .sort(column, nulls_last=True)
        .group_by(column, maintain_order=True)
    )
