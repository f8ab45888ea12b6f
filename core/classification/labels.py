"""From a column of values to classes that can be learned."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..corpus.documents import Corpus, natural_order, strings
from ..runtime.errors import InputError

MOST_CLASSES = 20
_POSITIVE = {"pos", "positive", "good", "yes", "true", "+", "high"}
_LIKELY_COLUMNS = ("label", "sentiment", "star", "rating", "score", "class", "category", "folder")


@dataclass(frozen=True, eq=False)
class Labels:
    """Classes run from low to high, so that with two the second is the positive one."""

    classes: list[str]
    codes: np.ndarray  # each document's class, or -1 for none

    @property
    def labelled(self) -> np.ndarray:
        return np.flatnonzero(self.codes >= 0)

    def names(self, codes: np.ndarray) -> pl.Series:
        return pl.Series([*self.classes, None], dtype=pl.String).gather(codes)


def _cleaned(values: Iterable[object]) -> pl.Series:
    return strings(values).str.strip_chars().replace("", None)


def _numbers(values: pl.Series) -> pl.Series:
    return values.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False).fill_nan(None)


def thresholds(values: pl.Series) -> list[float]:
    """Where a column of ratings could be cut. Ratings are three or more numbers that repeat."""
    values = _cleaned(values).drop_nulls()
    numbers = _numbers(values).drop_nulls().to_numpy()
    distinct = np.unique(numbers[np.isfinite(numbers)])
    if len(numbers) < 0.9 * len(values) or not 2 < len(distinct) < 0.9 * len(numbers):
        return []
    return distinct[1 :: -(-len(distinct) // MOST_CLASSES)].tolist()


def label_columns(corpus: Corpus) -> list[str]:
    """The columns that could serve as labels, the likeliest first."""

    def usable(values: pl.Series) -> bool:
        distinct = values.drop_nulls().n_unique()
        return 2 <= distinct <= min(MOST_CLASSES, values.count() / 2)

    def likelihood(name: str) -> int:
        return next((at for at, word in enumerate(_LIKELY_COLUMNS) if word in name.lower()), 99)

    return sorted(
        (name for name, values in corpus.fields.items() if usable(values)), key=likelihood
    )


def make_labels(values: Iterable[object], threshold: float | None = None) -> Labels:
    """With a threshold, numbers from it upwards are one class and the rest another."""
    column = _cleaned(values)
    if threshold is not None:
        order = [f"below {threshold:g}", f"{threshold:g} or more"]
        column = (_numbers(column) >= threshold).replace_strict({False: order[0], True: order[1]})
        classes = [name for name in order if name in column]
    else:
        distinct = column.drop_nulls().unique().sort()
        if len(distinct) > MOST_CLASSES or 2 < len(distinct) == column.count():
            raise InputError(
                f"This column has {len(distinct):,} different values, so it looks like an id or "
                "free text: choose a column with a few classes."
            )
        classes = sorted(natural_order(distinct), key=lambda name: name.lower() in _POSITIVE)
    if not classes:
        raise InputError("No document has a label in this column: choose another.")
    if len(classes) == 1:
        raise InputError(
            f"Every label is “{classes[0]}”, and it takes two classes to learn a difference: "
            "choose another column or threshold, or clear the filter."
        )
    return Labels(
        classes, column.cast(pl.Enum(classes)).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
    )
