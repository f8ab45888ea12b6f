"""Which column holds a table's texts, and which its titles."""

from collections.abc import Sequence

import polars as pl

from ..runtime.errors import InputError
from .labels import TITLE_NAMES, last_word, names_text

_SAMPLE_CELLS = 50_000
# Links, addresses, ids and dates can be longer than the texts beside them.
_CODE = r"^[!-~]*[0-9/@_][!-~]*$|^[^\p{L}]*$"
_NAME_BONUS = 5


def amount_of_prose(cells: pl.DataFrame) -> dict[int, int]:
    """Bytes of distinct wording in each column, so that a repeated label counts once."""
    if len(cells) > _SAMPLE_CELLS:
        cells = cells.sample(_SAMPLE_CELLS, seed=0)
    prose = cells.filter(~pl.col("value").str.contains(_CODE))
    amounts = prose.group_by("column").agg(pl.col("value").unique().str.len_bytes().sum())
    return dict(amounts.iter_rows())


def propose_text(names: dict[int, str], cells: pl.DataFrame) -> str | None:
    amounts = amount_of_prose(cells)
    scores = {
        name: amounts.get(column, 0) * (_NAME_BONUS if names_text(name) else 1)
        for column, name in names.items()
    }
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    return next(filter(names_text, scores), None)


def propose_title(table: pl.DataFrame, text_column: str) -> str:
    """A column named like a title whose values mostly differ, or "" for none."""
    others = [name for name in table.columns if name != text_column]
    for usual in TITLE_NAMES:
        for name in others:
            matches = last_word(name) == usual if usual != "name" else name.casefold() == usual
            if matches and table[name].drop_nulls().n_unique() > len(table) / 2:
                return name
    return ""


def find_name(wanted: str, names: Sequence[str], kind: str) -> str:
    """The column or sheet of that name, letter case and outer spaces aside."""
    if wanted in names:
        return wanted
    for name in names:
        if name.strip().casefold() == str(wanted).strip().casefold():
            return name
    listed = ", ".join(f"“{name}”" for name in names[:30])
    raise InputError(f"There is no {kind} “{wanted}”: choose one of {listed}.")
