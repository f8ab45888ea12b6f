"""Perplexity against n. Counts are kept as histograms, so another α costs almost nothing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import InputError, choose
from ..tokens import Sequences
from .model import Events, Level, NgramModel
from .smoothing import SMOOTHINGS, KneserNey, additive_counts, check_alpha


class Curve(NamedTuple):
    """Each list starts at n = 1."""

    train: list[float]
    held_out: list[float]
    unseen: list[int]  # held-out n-grams that the training text lacks
    unknown_rate: float

    @property
    def best_n(self) -> int | None:
        return int(np.argmin(self.held_out)) + 1 if np.isfinite(self.held_out).any() else None


class _Histogram(NamedTuple):
    values: np.ndarray
    times: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray, times: np.ndarray | None) -> "_Histogram":
        counted = np.bincount(values.astype(np.int64), times)
        present = np.flatnonzero(counted)
        return cls(present, counted[present])

    @property
    def zeros(self) -> int:
        return int(self.times[0]) if self.values[0] == 0 else 0

    def mean_log(self, plus: float) -> float:
        return float(np.average(np.log(self.values + plus), weights=self.times))


class _Counted(NamedTuple):
    """ln P = ln(count + α) - ln(total + αD), so the two can be averaged apart."""

    counts: _Histogram
    totals: _Histogram

    @classmethod
    def of(cls, level: Level, events: Events) -> "_Counted":
        return cls(*(_Histogram.of(part, events.times) for part in additive_counts(level, events)))

    def perplexity(self, alpha: float, size: int) -> float:
        if alpha == 0 and self.counts.zeros:
            return np.inf
        return float(np.exp(self.totals.mean_log(alpha * size) - self.counts.mean_log(alpha)))


@dataclass(frozen=True, eq=False)
class Evaluation:
    """All that a curve needs, in a few kilobytes."""

    size: int
    predictions: int
    unknown_rate: float
    counted: tuple[list[_Counted], list[_Counted]]
    kneser_ney: tuple[list[float], list[float]] | None
    fixed_discounts: list[int]

    def curve(self, smoothing: str = "additive", alpha: float = 0.01) -> Curve:
        choose(SMOOTHINGS, smoothing, "smoothing")
        if smoothing == "kneser-ney":
            assert self.kneser_ney, "evaluate() was told to leave Kneser-Ney out"
            train, held_out = self.kneser_ney
        else:
            train, held_out = (
                [level.perplexity(check_alpha(alpha), self.size) for level in side]
                for side in self.counted
            )
        return Curve(
            train, held_out, [level.counts.zeros for level in self.counted[1]], self.unknown_rate
        )


def evaluate(
    train: Sequences,
    held_out: Sequences,
    max_n: int = 5,
    min_count: int = 1,
    kneser_ney: bool = True,
) -> Evaluation:
    if not len(held_out.ids):
        raise InputError("The held-out text has no words: give it some.")
    model = NgramModel(train, max_n, min_count)
    words, depth = model.encode(held_out)
    unseen_text, orders = model.events(words, depth), range(1, max_n + 1)
    counted = (
        [_Counted.of(model.levels[n - 1], model.own_events(n)) for n in orders],
        list(map(_Counted.of, model.levels, unseen_text)),
    )
    smoothed, fixed = None, []
    if kneser_ney:
        smoother = KneserNey(model)
        own, other = (
            [
                float(np.exp(-np.average(np.log(step.probability), weights=events.times)))
                for events, step in smoother.by_order(side, max_n)
            ]
            for side in (map(model.own_events, orders), unseen_text)
        )
        smoothed, fixed = (own, other), sorted(smoother.fixed_for)
    unknown_rate = np.count_nonzero(words == model.unknown) / len(held_out.ids)
    return Evaluation(model.size, len(unseen_text[0].gram), unknown_rate, counted, smoothed, fixed)


def perplexity_curve(
    train: Sequences,
    held_out: Sequences,
    max_n: int = 5,
    smoothing: str = "additive",
    alpha: float = 0.01,
    min_count: int = 1,
) -> Curve:
    """Each document is one sequence. Words rarer than `min_count` in training become <unk>."""
    choose(SMOOTHINGS, smoothing, "smoothing")
    key, kneser_ney = (
        (held_out.memo.setdefault("identity", object()), max_n, min_count),
        smoothing == "kneser-ney",
    )
    last_key, evaluation = train.memo.get("evaluation", (None, None))
    if last_key != key or (kneser_ney and not evaluation.kneser_ney):
        evaluation = evaluate(train, held_out, max_n, min_count, kneser_ney)
        train.memo["evaluation"] = key, evaluation
    return evaluation.curve(smoothing, alpha)
