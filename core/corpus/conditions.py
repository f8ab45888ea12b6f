"""Which values of a column pass a filter."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from operator import ge, le
from typing import Any

import numpy as np
import polars as pl

from ..runtime.errors import InputError, choose
from .columns import BLANK, Column
from .dates import read_dates
from .values import read_numbers

# Some values, or a range of numbers or days: {"from": 1, "to": 3}, with either end left open.
# A range's "in" lists values as well.
Condition = Sequence[object] | Mapping[str, Any]


def bound(column: Column, written: object) -> float | date:
    """One end of a range, in the column's type."""
    if column.is_ambiguous:
        raise column.ambiguity()
    if not column.is_ordered:
        raise InputError(f"“{column.name}” holds no numbers or dates: filter it by its values.")
    text = pl.Series([str(written)])
    if column.kind == "date":
        is_iso = re.fullmatch(r"\d{4}-\d\d-\d\d", text[0])
        found, example = read_dates(text)[0] if is_iso else None, "a day as 2024-03-31"
    else:
        found, example = read_numbers(text)[0], "a number"
    if found is None:
        raise InputError(f"“{written}” can't bound “{column.name}”: give {example}.")
    return found


def passing(column: Column, condition: Condition) -> np.ndarray:
    """Values are matched as written, and a range holds both its ends.

    "" stands for an empty cell, and "(blank)" for any that counts as blank, such as N/A.
    """
    if not isinstance(condition, Mapping):
        listed = (
            condition
            if isinstance(condition, Iterable) and not isinstance(condition, str)
            else [condition]
        )
        wanted = list(map(str, listed))
        among = column.written.fill_null("").is_in(wanted)
        return (among | column.values.is_null() if BLANK in wanted else among).to_numpy()
    values = column.values.dt.date() if column.kind == "date" else column.values
    kept = values.is_not_null().to_numpy()
    for end, written in condition.items():
        if end == "in":
            kept = kept & passing(column, written)
        elif written is not None:
            test = choose({"from": ge, "to": le}, end, "end of a range")
            kept = kept & test(values, bound(column, written)).fill_null(False).to_numpy()
    return kept
