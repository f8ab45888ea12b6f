"""From counts to probabilities: additive smoothing and modified Kneser-Ney."""

from typing import NamedTuple

import numpy as np

from ..runtime.arrays import divide, narrowed
from ..runtime.errors import InputError
from .model import Events, Level, NgramModel

SMOOTHINGS = {"additive": "Additive", "kneser-ney": "Kneser-Ney"}
# For counts of 0, 1, 2, and 3 or more, where a text is too small to estimate them from.
FIXED_DISCOUNTS = np.array([0, 0.5, 1.0, 1.5])


def additive_counts(level: Level, events: Events) -> tuple[np.ndarray, np.ndarray]:
    """count(context, word) and count(context)."""
    return events.values(level.count), events.followers.sums(level.count[events.followers.grams])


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
            words_before = np.zeros(len(level.count), dtype=np.int32)
            np.add.at(words_before, above.suffix, np.int32(1))
            counts = np.where(level.from_start > 0, level.count, narrowed(words_before))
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

    def interpolate(
        self, n: int, highest: bool, events: Events, below: np.ndarray | None
    ) -> Interpolation:
        """Level n, as a model's `highest` or as a lower one, given the probabilities `below` it."""
        counts, discounts = (self._highest if highest else self._lower)[n - 1]
        lower = np.array([1 / self.model.size]) if below is None else below[events.below]
        count, following = events.values(counts), counts[events.followers.grams]
        discount = discounts.take(count, mode="clip")
        total = np.where(events.short, 0, events.followers.sums(following))
        reserved = events.followers.sums(discounts.take(following, mode="clip"))
        probability = np.where(
            total == 0, lower, divide(reserved * lower + count - discount, total)
        )
        return Interpolation(count, discount, total, reserved, lower, probability)

    def chain(self, events: list[Events], n: int) -> list[Interpolation]:
        """The steps of the model of order n, from the unigram level up."""
        steps: list[Interpolation] = []
        for order, at_level in enumerate(events[:n], 1):
            below = steps[-1].probability if steps else None
            steps.append(self.interpolate(order, order == n, at_level, below))
        return steps
