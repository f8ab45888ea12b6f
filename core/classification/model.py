"""Logistic regression, one class against the rest. All that is learned from data is learned here."""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import log_expit, softmax

from .features import Recipe

STRENGTHS = (0.1, 1.0, 10.0, 100.0)
_USUAL_STRENGTH = 10.0
_INNER_FOLDS = 4
_PRIOR_COUNT = 5
# Enough held-out documents to tell the strengths apart.
_ENOUGH_TO_CHECK = 300


def folds_of(codes: np.ndarray, folds: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    from sklearn.model_selection import StratifiedKFold

    return StratifiedKFold(folds, shuffle=True, random_state=0).split(codes, codes)


class Scorer(NamedTuple):
    """Pr(class) = σ(bias + Σ weight x value). Its arrays have an entry for each of `columns`."""

    recipe: Recipe
    columns: np.ndarray
    scale: np.ndarray
    weights: np.ndarray
    bias: float

    def values(self, matrix: sparse.csr_array) -> sparse.csc_array:
        return self.recipe.weighting.apply(matrix[:, self.columns].tocsc(), self.scale)[0]

    def totals(self, matrix: sparse.csr_array) -> np.ndarray:
        return self.values(matrix) @ self.weights + self.bias


def _scorers(
    matrix: sparse.csr_array, is_member: np.ndarray, recipe: Recipe, strengths: tuple[float, ...]
) -> Iterator[Scorer]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    width = matrix.shape[1]
    frequency = np.bincount(matrix.indices, minlength=width)
    columns = np.flatnonzero(frequency >= recipe.min_df)
    scale = recipe.weighting.idf_of(matrix.shape[0], frequency[columns])
    if recipe.by_class:
        members = np.bincount(matrix[np.flatnonzero(is_member)].indices, minlength=width)[columns]
        inside, outside = members + _PRIOR_COUNT, frequency[columns] - members + _PRIOR_COUNT
        scale *= np.sqrt(np.abs(np.log(inside / inside.sum() * outside.sum() / outside)))
    blank = Scorer(
        recipe,
        columns,
        scale,
        np.zeros(len(columns)),
        float(np.log(is_member.sum() / (~is_member).sum())),
    )
    values = blank.values(matrix).tocsr()
    regression = LogisticRegression(solver="newton-cg", tol=1e-4, warm_start=True)
    for strength in strengths:
        if not len(columns):
            yield blank
            continue
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            # Weighting every document by C is setting C, a name that scikit-learn 1.10 retires.
            regression.fit(values, is_member, sample_weight=strength)
        yield blank._replace(
            weights=regression.coef_[0].copy(), bias=float(regression.intercept_[0])
        )


def _targets(codes: np.ndarray) -> range:
    """With two classes, one scorer says it all."""
    return range(1, 2) if codes.max() == 1 else range(codes.max() + 1)


def _best_strength(matrix: sparse.csr_array, codes: np.ndarray, recipe: Recipe) -> float:
    """The C with the least log loss on documents held out from these."""
    if np.bincount(codes).min() < _INNER_FOLDS:
        return _USUAL_STRENGTH
    loss, checked = np.zeros(len(STRENGTHS)), 0
    for train, test in folds_of(codes, _INNER_FOLDS):
        for target in _targets(codes):
            sign = np.where(codes[test] == target, 1, -1)
            scorers = _scorers(matrix[train], codes[train] == target, recipe, STRENGTHS)
            loss += [
                np.logaddexp(0, -sign * scorer.totals(matrix[test])).sum() for scorer in scorers
            ]
        if (checked := checked + len(test)) >= _ENOUGH_TO_CHECK:
            break
    return STRENGTHS[loss.argmin()]


class Model:
    def __init__(self, matrix: sparse.csr_array, codes: np.ndarray, recipe: Recipe) -> None:
        self.strength = _best_strength(matrix, codes, recipe)
        self.scorers = {
            target: next(_scorers(matrix, codes == target, recipe, (self.strength,)))
            for target in _targets(codes)
        }

    def probabilities(self, matrix: sparse.csr_array) -> np.ndarray:
        """Documents x classes."""
        totals = np.column_stack([scorer.totals(matrix) for scorer in self.scorers.values()])
        if len(self.scorers) == 1:
            totals = np.hstack([-totals, totals])
        # Each σ(z) as a share of their sum; by logarithms, since all of them can round to 0.
        return softmax(log_expit(totals), axis=1)
