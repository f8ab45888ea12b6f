"""Holding text out: one split, k folds, or ever more training text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from ..corpus.documents import Corpus
from ..runtime.arrays import check_folds, offsets_of
from ..runtime.errors import InputError, choose
from ..text.splitting import cut
from ..text.tokens import Sequences, Tokens, tokenize_with
from .perplexity import Evaluation, evaluate
from .predictor import Predictor
from .smoothing import SMOOTHINGS

HOLD_OUT_UNITS = {"sentence": "Random sentences", "document": "Random documents"}
Progress = Callable[[float], None] | None


@dataclass(frozen=True, eq=False, repr=False)
class Sentences(Sequences):
    document: np.ndarray

    def take(self, rows: np.ndarray) -> "Sentences":
        taken = super().take(rows)
        return Sentences(taken.ids, taken.offsets, taken.vocabulary, self.document[rows])

    def _units(self, by: str, seed: int, fewest: int) -> tuple[np.ndarray, int]:
        """Each sentence's place in a seeded shuffle of sentences or documents, and how many places."""
        choose(HOLD_OUT_UNITS, by, "unit to hold out")
        unit = (
            np.arange(len(self))
            if by == "sentence"
            else np.unique(self.document, return_inverse=True)[1]
        )
        count = int(unit.max(initial=-1)) + 1
        if count < fewest:
            raise InputError(
                f"Holding text out this way needs {fewest} or more {by}s, and there "
                f"{'is' if count == 1 else 'are'} {count}: add text, or score a second text instead."
            )
        return np.random.default_rng(seed).permutation(count)[unit], count

    def _parts(self, held: np.ndarray) -> tuple["Sentences", "Sentences"]:
        return self.take(np.flatnonzero(~held)), self.take(np.flatnonzero(held))

    def hold_out(
        self, share: float = 0.1, seed: int = 0, by: str = "sentence"
    ) -> tuple["Sentences", "Sentences"]:
        """Training and held-out sentences, with at least one unit on each side."""
        place, count = self._units(by, seed, 2)
        return self._parts(place < np.clip(round(count * share), 1, count - 1))

    def fold(
        self, fold: int, folds: int, seed: int = 0, by: str = "sentence"
    ) -> tuple["Sentences", "Sentences"]:
        return self._parts(self._units(by, seed, folds)[0] % folds == fold)


def sentences(tokens: Tokens, corpus: Corpus | None = None) -> Sentences:
    """The sentences that have words, stop words kept, of the tokens' corpus or of another."""
    pieces = cut((corpus or tokens.corpus).text, "sentences")
    if len(pieces):
        analyzer = replace(tokens.analyzer, stop_words=frozenset())
        words = tokenize_with(Corpus(pieces["text"], title=pieces["text"]), analyzer)
        if len(words.ids):
            kept = np.flatnonzero(words.lengths)
            offsets = np.append(words.offsets[kept], len(words.ids))
            return Sentences(words.ids, offsets, words.vocabulary, pieces["row"].to_numpy()[kept])
    raise InputError("This text has no words, only spaces or punctuation: give another.")


def models_by_name(alphas: Sequence[float], kneser_ney: bool) -> dict[str, tuple[str, float]]:
    """Each model's smoothing and α."""
    additive = {f"α = {alpha:g}": ("additive", alpha) for alpha in alphas}
    return additive | ({SMOOTHINGS["kneser-ney"]: ("kneser-ney", 0.0)} if kneser_ney else {})


def curves(
    evaluation: Evaluation, alphas: Sequence[float], kneser_ney: bool = True
) -> pl.DataFrame:
    """A row for each model and n."""
    if not (models := models_by_name(alphas, kneser_ney)):
        raise InputError("There is no model to show: choose a value of α, or Kneser-Ney.")
    rows = [
        (name, n, train, held_out, unseen)
        for name, model in models.items()
        for n, (train, held_out, unseen) in enumerate(
            zip(*evaluation.curve(*model)[:3], strict=True), 1
        )
    ]
    return pl.DataFrame(
        rows, ["Model", "n", "Training", "Held-out", "Unseen n-grams"], orient="row"
    )


def best_row(table: pl.DataFrame) -> dict | None:
    """The model and n with the lowest finite held-out perplexity."""
    finite = table.filter(pl.col("Held-out").is_finite())
    return finite.sort("Held-out", maintain_order=True).row(0, named=True) if len(finite) else None


def perplexity_by_group(
    train: Sequences,
    held_out: Sentences,
    tokens: Tokens,
    column: str,
    n: int = 2,
    smoothing: str = "additive",
    alpha: float = 0.01,
    min_count: int = 1,
) -> pl.DataFrame:
    """One model's held-out perplexity for each value of a column, the highest first."""
    groups = tokens.corpus.column(column)
    model = Predictor(train, tokens.analyzer, n, min_count)
    with np.errstate(divide="ignore"):
        logs = np.log(model.probabilities(held_out, n, smoothing, alpha))
    # Each sentence also predicts its </s>.
    predictions = held_out.lengths + 1
    scored = pl.DataFrame(
        {
            "Group": groups.gather(held_out.document),
            "log": np.add.reduceat(logs, offsets_of(predictions)[:-1]),
            "predictions": predictions,
        }
    )
    mean_log = pl.col("log").sum() / pl.col("predictions").sum()
    return (
        scored.drop_nulls("Group")
        .group_by("Group")
        .agg(pl.len().alias("Sentences"), (-mean_log).exp().alias("Held-out"))
        .sort("Held-out", "Group", descending=[True, False])
    )


def _each(work: Callable[[int], Evaluation], count: int, progress: Progress) -> list[Evaluation]:
    evaluations = []
    for step in range(count):
        evaluations.append(work(step))
        if progress:
            progress((step + 1) / count)
    return evaluations


def cross_validate(
    text: Sentences,
    folds: int = 5,
    *,
    max_n: int = 5,
    seed: int = 0,
    by: str = "sentence",
    min_count: int = 1,
    progress: Progress = None,
) -> list[Evaluation]:
    check_folds(folds)
    return _each(
        lambda k: evaluate(*text.fold(k, folds, seed, by), max_n, min_count), folds, progress
    )


def fold_means(
    folds: Sequence[Evaluation], alphas: Sequence[float], kneser_ney: bool = True
) -> pl.DataFrame:
    """Mean held-out perplexity over the folds, with its standard error."""
    held_out = pl.col("Held-out")
    error = (held_out.std() / len(folds) ** 0.5).fill_nan(None).alias("Standard error")
    rows = pl.concat([curves(fold, alphas, kneser_ney) for fold in folds])
    mean = (
        pl.when(held_out.is_infinite().any())
        .then(np.inf)
        .otherwise(held_out.mean())
        .alias("Held-out")
    )
    return rows.group_by("Model", "n", maintain_order=True).agg(mean, error)


def learning_steps(
    train: Sequences,
    held_out: Sequences,
    *,
    max_n: int = 5,
    seed: int = 0,
    min_count: int = 1,
    progress: Progress = None,
) -> dict[int, Evaluation]:
    """The same held-out text, scored after 1/64, 1/32 … all of the training sentences."""
    order = np.random.default_rng(seed).permutation(len(train))
    sizes = np.unique(np.maximum(len(train) >> np.arange(7), 1))

    def after(step: int) -> Evaluation:
        # One vocabulary throughout: a smaller one would flatter the smaller texts.
        return evaluate(
            train.take(order[: sizes[step]]), held_out, max_n, min_count, vocabulary_of=train
        )

    evaluations = _each(after, len(sizes), progress)
    return dict(zip(np.cumsum(train.lengths[order])[sizes - 1].tolist(), evaluations, strict=True))


def learning_curve(steps: dict[int, Evaluation], smoothing: str, alpha: float) -> pl.DataFrame:
    rows = [
        (words, n, value, n == curve.best_n)
        for words, evaluation in steps.items()
        for curve in [evaluation.curve(smoothing, alpha)]
        for n, value in enumerate(curve.held_out, 1)
    ]
    return pl.DataFrame(rows, ["Training words", "n", "Held-out", "Best"], orient="row")
