"""Perplexity against n. Counts are kept as histograms, so another α costs almost nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from ..runtime.arrays import in_threads
from ..runtime.errors import InputError, choose
from ..text.tokens import Sequences
from .model import Events, NgramModel
from .smoothing import SMOOTHINGS, KneserNey, additive_counts, check_alpha

Part = TypeVar("Part")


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

    @classmethod
    def merged(cls, parts: Iterable["_Histogram"]) -> "_Histogram":
        return cls.of(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def zeros(self) -> int:
        return int(self.times[0]) if self.values[0] == 0 else 0

    def mean_log(self, plus: float) -> float:
        return float(np.average(np.log(self.values + plus), weights=self.times))


class _Scored(NamedTuple):
    """One text under the model of one order.

    Additive ln P = ln(count + α) - ln(total + αD), so the two can be averaged apart.
    """

    counts: _Histogram
    totals: _Histogram
    kneser_ney_log_sum: float

    def perplexity(self, smoothing: str, alpha: float, size: int) -> float:
        if smoothing == "kneser-ney":
            return float(np.exp(-self.kneser_ney_log_sum / self.counts.times.sum()))
        if check_alpha(alpha) == 0 and self.counts.zeros:
            return np.inf
        return float(np.exp(self.totals.mean_log(alpha * size) - self.counts.mean_log(alpha)))


class _Scorer:
    """Scores one text level after level, carrying Kneser-Ney's probabilities upwards."""

    def __init__(self, model: NgramModel, smoother: KneserNey | None) -> None:
        self._model, self._smoother = model, smoother
        self._below: np.ndarray | None = None
        self.levels: list[_Scored] = []

    def _score(self, events: Events) -> tuple[_Scored, np.ndarray]:
        n, log_sum, lower = len(self.levels) + 1, 0.0, np.array([])
        counts, totals = additive_counts(self._model.level(n), events)
        if self._smoother:
            logs = np.log(self._smoother.interpolate(n, True, events, self._below).probability)
            log_sum = (logs if events.times is None else logs * events.times).sum()
            if n < len(self._model.levels):
                lower = self._smoother.interpolate(n, False, events, self._below).probability
        return _Scored(
            _Histogram.of(counts, events.times), _Histogram.of(totals, events.times), log_sum
        ), lower

    def add_level(self, parts: Sequence[Part], events_of: Callable[[Part], Events]) -> None:
        scored, lower = zip(
            *in_threads(lambda part: self._score(events_of(part)), parts), strict=True
        )
        counts, totals, log_sums = zip(*scored, strict=True)
        self.levels.append(
            _Scored(_Histogram.merged(counts), _Histogram.merged(totals), sum(log_sums))
        )
        self._below = np.concatenate(lower)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """All that a curve needs, in a few kilobytes."""

    size: int
    predictions: int
    unknown_rate: float
    train: list[_Scored]
    held_out: list[_Scored]
    has_kneser_ney: bool
    fixed_discounts: list[int]

    def curve(self, smoothing: str = "additive", alpha: float = 0.01) -> Curve:
        choose(SMOOTHINGS, smoothing, "smoothing")
        if smoothing == "kneser-ney" and not self.has_kneser_ney:
            raise InputError("Kneser-Ney was left out: evaluate with kneser_ney=True.")
        train, held_out = (
            [level.perplexity(smoothing, alpha, self.size) for level in side]
            for side in (self.train, self.held_out)
        )
        return Curve(
            train, held_out, [level.counts.zeros for level in self.held_out], self.unknown_rate
        )


def evaluate(
    train: Sequences,
    held_out: Sequences,
    max_n: int = 5,
    min_count: int = 1,
    kneser_ney: bool = True,
    vocabulary_of: Sequences | None = None,
) -> Evaluation:
    """The vocabulary is that of `train`, unless `vocabulary_of` gives a text to take it from."""
    if not len(held_out.ids):
        raise InputError("The held-out text has no words: give it some.")
    model = NgramModel(train, max_n, min_count, vocabulary_of)
    smoother = KneserNey(model) if kneser_ney else None
    own, other = _Scorer(model, smoother), _Scorer(model, smoother)
    words, depth = model.encode(held_out)

    def score_training_text() -> None:
        for n in range(1, max_n + 1):
            own.add_level(model.blocks(n), partial(model.own_events, n))

    def score_held_out_text() -> None:
        for events in model.events(words, depth):
            other.add_level([events], lambda same: same)

    in_threads(lambda score: score(), [score_training_text, score_held_out_text])
    unknown_rate = np.count_nonzero(words == model.unknown) / len(held_out.ids)
    fixed = sorted(smoother.fixed_for) if smoother else []
    return Evaluation(
        model.size,
        len(words) - len(held_out),
        unknown_rate,
        own.levels,
        other.levels,
        kneser_ney,
        fixed,
    )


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
    kneser_ney = smoothing == "kneser-ney"
    # The last evaluation is kept for the next α. Its key must not keep `held_out` alive.
    key = held_out.memo.setdefault("identity", object()), max_n, min_count
    last_key, evaluation = train.memo.get("evaluation", (None, None))
    if last_key != key or (kneser_ney and not evaluation.has_kneser_ney):
        evaluation = evaluate(train, held_out, max_n, min_count, kneser_ney)
        train.memo["evaluation"] = key, evaluation
    return evaluation.curve(smoothing, alpha)
