"""Each class against the rest. All that is learned from data is learned here."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import log_expit, softmax

from .features import Part, Recipe
from .folds import Examples
from .regression import Design, Targets, fit
from .term_features import Scaling

INNER_FOLDS = 4
# Enough held-out documents to tell the strengths apart.
ENOUGH_TO_CHECK = 300
# Tolerances. Small fits are exact to the digits shown, for those who check them.
_ROUGH, _FINE, _EXACT = 0.02, 1e-3, 1e-7
_SMALL = 300_000
# Of documents x targets and features x targets, in one fit.
CELLS_AT_ONCE = 2_000_000

Raw = Sequence[Any]  # some rows of each part's matrix


def raw_rows(parts: Sequence[Part], rows: np.ndarray) -> Raw:
    return [part.matrix[rows] for part in parts]


def design_of(parts: Sequence[Part], raw: Raw, scalings: Sequence[Scaling]) -> Design:
    return Design([part.values(*own) for part, *own in zip(parts, raw, scalings, strict=True)])


class Scorer(NamedTuple):
    """Pr(class) = σ(bias + Σ weight x value), for the classes that scale their features alike."""

    targets: np.ndarray
    scalings: list[Scaling]
    weights: np.ndarray  # features x targets, with the biases in the last row


class Model(NamedTuple):
    strength: float
    scorers: list[Scorer]

    def totals(self, parts: Sequence[Part], raw: Raw) -> np.ndarray:
        """Documents x classes. With two classes, one's total is minus the other's."""
        each = [design_of(parts, raw, s.scalings).times(s.weights) for s in self.scorers]
        totals = np.hstack(each).astype(float)
        return np.hstack([-totals, totals]) if totals.shape[1] == 1 else totals

    def scorer_of(self, target: int) -> tuple[list[Scaling], np.ndarray]:
        """One class's scalings, and its weights followed by its bias."""
        for targets, scalings, weights in self.scorers:
            if target in targets:
                return scalings, weights[:, target - targets[0]].astype(float)
        scalings, opposite = self.scorer_of(1)
        return scalings, -opposite


def probabilities_of(totals: np.ndarray) -> np.ndarray:
    # Each σ(z) as a share of their sum; by logarithms, since all of them can round to 0.
    return softmax(log_expit(totals), axis=1)


class _Task:
    """Some targets, ready to be fitted on some documents at any strength."""

    def __init__(self, parts: Sequence[Part], raw: Raw, codes: np.ndarray, targets: np.ndarray):
        is_member = codes[:, None] == targets
        self.scalings = [
            part.scaling(own, is_member[:, 0]) for part, own in zip(parts, raw, strict=True)
        ]
        self.design, self.targets = design_of(parts, raw, self.scalings), Targets(is_member)


class Learner(NamedTuple):
    parts: Sequence[Part]
    recipe: Recipe
    classes: int

    def _batches(self) -> list[np.ndarray]:
        targets = np.arange(self.classes == 2, self.classes)
        longest = max(max(part.matrix.shape) for part in self.parts)
        size = 1 if self.recipe.by_class else max(1, CELLS_AT_ONCE // longest)
        return np.array_split(targets, -(-len(targets) // size))

    def _losses(self, train: Examples, test: Examples) -> tuple[np.ndarray, list[list[np.ndarray]]]:
        """The held-out loss at each strength, and each batch's weights there."""
        raw, held_out = raw_rows(self.parts, train.rows), raw_rows(self.parts, test.rows)
        losses, paths = np.zeros(len(self.recipe.strengths)), []
        for targets in self._batches():
            task, path = _Task(self.parts, raw, train.codes, targets), []
            checked = design_of(self.parts, held_out, task.scalings)
            truth = Targets(test.codes[:, None] == targets)
            # Halfway between balanced and plain: one would chase recall, the other accuracy.
            truth.importance = np.sqrt(truth.importance)
            for at, strength in enumerate(self.recipe.strengths):
                path.append(
                    fit(task.design, task.targets, strength, path[-1] if path else None, _ROUGH)
                )
                losses[at] += truth.loss(checked.times(path[-1])).sum()
            paths.append(path)
        return losses, paths

    def _search(self, examples: Examples) -> tuple[float, list[np.ndarray] | None]:
        """The C with the least loss on documents held out from these, and weights to start from."""
        folds, strengths = examples.folds(INNER_FOLDS), self.recipe.strengths
        if len(np.unique(examples.codes[folds >= 0])) < 2:
            return strengths[-2], None
        losses, checked = np.zeros(len(strengths)), 0
        for fold in np.unique(folds[folds >= 0]):
            more, paths = self._losses(*examples.split(folds == fold))
            losses += more
            if (checked := checked + (folds == fold).sum()) >= ENOUGH_TO_CHECK:
                break
        best = int(losses.argmin())
        return strengths[best], [path[best] for path in paths]

    def learn(self, examples: Examples, advance: Callable[[], None]) -> Model:
        """`advance` is called twice: after the search, and after the fit."""
        strength, starts = self._search(examples)
        advance()
        raw, scorers = raw_rows(self.parts, examples.rows), []
        is_small = sum(block.size for block in raw) * self.classes < _SMALL
        tolerance = _EXACT if is_small else _FINE
        for at, targets in enumerate(self._batches()):
            task = _Task(self.parts, raw, examples.codes, targets)
            weights = fit(
                task.design, task.targets, strength, starts[at] if starts else None, tolerance
            )
            scorers.append(Scorer(targets, task.scalings, weights))
        advance()
        return Model(strength, scorers)
