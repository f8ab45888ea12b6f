"""From counts to probabilities: additive smoothing and modified Kneser-Ney."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import divide
from ..errors import InputError
from .model import Events, Level, NgramModel

SMOOTHINGS = {"additive": "Additive", "kneser-ney": "Kneser-Ney"}
# For counts of 0, 1, 2, and 3 or more, where a text is too small to estimate them from.
FIXED_DISCOUNTS = np.array([0, 0.5, 1.0, 1.5])
_FEW_CONTEXTS = 300


def _of_grams(values: np.ndarray, grams: np.ndarray) -> np.ndarray:
    return np.where(grams < 0, 0, values.take(grams))


def _of_contexts(
    level: Level, contexts: np.ndarray, counts: np.ndarray, discounts: np.ndarray | None = None
) -> np.ndarray:
    """For each context, the sum of its n-grams' counts, or of their discounts."""

    def values(part: slice) -> np.ndarray:
        return counts[part] if discounts is None else discounts.take(counts[part], mode="clip")

    if len(contexts) < _FEW_CONTEXTS:
        return np.array([values(level.followers(c)).sum() for c in contexts.tolist()], dtype=float)
    # One spare entry at the end answers for -1, and for contexts that nothing follows.
    sums = np.bincount(level.context, values(slice(None)), contexts.max() + 1)
    return np.append(sums, 0).take(contexts)


def additive_counts(level: Level, events: Events) -> tuple[np.ndarray, np.ndarray]:
    """count(context, word) and count(context)."""
    return _of_grams(level.count, events.gram), _of_contexts(level, events.context, level.count)


def check_alpha(alpha: float) -> float:
    if not 0 <= alpha < np.inf:
        raise InputError("α must be a number from 0 up.")
    return alpha


def additive(count: np.ndarray, total: np.ndarray, alpha: float, size: int) -> np.ndarray:
    """After an unseen context every word is equally likely, as it is in the limit α → 0."""
    return np.where(total == 0, 1 / size, divide(count + check_alpha(alpha), total + alpha * size))


class Interpolation(NamedTuple):
    """P = (seen - discount) / total + reserved / total * lower, for each event."""

    seen: np.ndarray
    discount: np.ndarray
    total: np.ndarray
    reserved: np.ndarray
    lower: np.ndarray
    probability: np.ndarray


class KneserNey:
    def __init__(self, model: NgramModel) -> None:
        self.model = model
        self.fixed_for: set[int] = set()  # the levels where FIXED_DISCOUNTS had to stand in
        self._highest = [self._with_discounts(n, lv.count) for n, lv in enumerate(model.levels, 1)]
        self._lower = []
        for n, (level, above) in enumerate(zip(model.levels, model.levels[1:], strict=False), 1):
            words_before = np.bincount(above.suffix, minlength=len(level.count)).astype(np.int32)
            counts = np.where(level.from_start > 0, level.count, words_before)
            self._lower.append(self._with_discounts(n, counts))

    def _with_discounts(self, n: int, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        from_start = self.model.levels[n - 1].from_start
        full_length = counts[(from_start == 0) | (from_start == n - 1)]
        t = np.array([np.count_nonzero(full_length == count) for count in range(5)])
        if t[1:4].all():
            k = np.arange(1, 4)
            discounts = k - (k + 1) * t[1] / (t[1] + 2 * t[2]) * t[2:5] / t[1:4]
            if (discounts > 0).all():
                return counts, np.append(0, discounts)
        self.fixed_for.add(n)
        return counts, FIXED_DISCOUNTS

    def _interpolate(
        self, n: int, highest: bool, events: Events, lower: np.ndarray
    ) -> Interpolation:
        level = self.model.levels[n - 1]
        counts, discounts = (self._highest if highest else self._lower)[n - 1]
        count = _of_grams(counts, events.gram)
        discount = discounts.take(count, mode="clip")
        total = np.where(events.short, 0, _of_contexts(level, events.context, counts))
        reserved = _of_contexts(level, events.context, counts, discounts)
        probability = reserved * lower + count
        probability -= discount
        probability = np.where(total == 0, lower, divide(probability, total))
        return Interpolation(count, discount, total, reserved, lower, probability)

    def by_order(
        self, events: Iterable[Events], max_n: int
    ) -> Iterator[tuple[Events, Interpolation]]:
        """The predictions of the model of each order from 1 to max_n."""
        lower = np.array([1 / self.model.size])
        for n, at_level in zip(range(1, max_n + 1), events, strict=False):
            lower = lower[at_level.below]
            yield at_level, self._interpolate(n, True, at_level, lower)
            if n < max_n:
                lower = self._interpolate(n, False, at_level, lower).probability

    def chain(self, events: list[Events], n: int) -> list[Interpolation]:
        """The steps of the model of order n, from the unigram level up."""
        steps, lower = [], np.array([1 / self.model.size])
        for order, at_level in enumerate(events[:n], 1):
            steps.append(self._interpolate(order, order == n, at_level, lower))
            lower = steps[-1].probability
        return steps
