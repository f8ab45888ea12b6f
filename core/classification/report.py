"""A classifier's cross-validated results, its strongest words and its reasons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import expit

from ..corpus.documents import Corpus
from ..embeddings.pooling import lookup
from ..runtime.arrays import check_folds, divide, largest, unit_rows
from ..runtime.errors import InputError
from ..runtime.formulas import Line, number, sum_of
from ..text.analyzer import Word
from ..text.passages import Original, Piece
from ..text.tokens import Tokens, tokenize_with
from .features import Features
from .labels import Labels, make_labels
from .model import Model, folds_of
from .word_lists import NEGATIVE, POSITIVE

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_WORDS_COLOURED = 1500


def confusion_matrix(labels: Labels, guesses: np.ndarray) -> np.ndarray:
    """True classes down, guesses across, over the labelled documents."""
    rows, size = labels.labelled, len(labels.classes)
    return np.bincount(labels.codes[rows] * size + guesses[rows], minlength=size**2).reshape(
        size, size
    )


def accuracy_and_f1(labels: Labels, guesses: np.ndarray) -> tuple[float, float]:
    """F1 is the mean over the classes."""
    cells = confusion_matrix(labels, guesses)
    f1 = divide(2 * cells.diagonal(), cells.sum(axis=0) + cells.sum(axis=1))
    return float(cells.trace() / cells.sum()), float(f1.mean())


class Verdict(NamedTuple):
    guess: str
    target: str  # the class that positive pushes favour
    probability: float  # of the target, against the rest
    terms: pl.DataFrame
    formula: list[Line]
    pieces: list[Piece]
    pushes: np.ndarray  # by position


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    labels: Labels
    features: Features
    model: Model  # fitted on every labelled document
    # For a labelled document, from the fold's model that never saw it.
    probabilities: np.ndarray

    @cached_property
    def guesses(self) -> np.ndarray:
        return self.probabilities.argmax(axis=1)

    @property
    def accuracy(self) -> float:
        return accuracy_and_f1(self.labels, self.guesses)[0]

    @property
    def f1(self) -> float:
        return accuracy_and_f1(self.labels, self.guesses)[1]

    @property
    def confusion(self) -> np.ndarray:
        return confusion_matrix(self.labels, self.guesses)

    def against_baselines(self, word_count_guesses: np.ndarray | None = None) -> pl.DataFrame:
        majority = np.full_like(self.guesses, self.confusion.sum(axis=1).argmax())
        methods = {
            "Learned weights": self.guesses,
            "Counting words": word_count_guesses,
            "Majority class": majority,
        }
        rows = [
            (name, *accuracy_and_f1(self.labels, g)) for name, g in methods.items() if g is not None
        ]
        return pl.DataFrame(rows, ["Method", "Accuracy", "F1"], orient="row")

    def strongest(self, target: int, k: int = 15) -> pl.DataFrame:
        """The terms that push hardest towards a class."""
        scorer = self.model.scorers.get(target) or self.model.scorers[1]
        weights = scorer.weights if target in self.model.scorers else -scorer.weights
        names = self.features.names.gather(scorer.columns)
        if (vectors := self.features.vectors) is not None:
            # Dimensions mean nothing to a reader, so score the corpus's commoner words instead.
            words = self.features.tokens.unstemmed
            names = words.vocabulary.gather(largest(words.frequencies, 5000))
            rows = lookup(vectors, names.to_list())
            points = unit_rows(vectors.vectors[rows[rows >= 0]])
            names, weights = names.filter(rows >= 0), points[:, scorer.columns] @ weights
        top = largest(weights, k)
        top = top[weights[top] > 0]
        return pl.DataFrame({"Term": names.gather(top), "Weight": weights[top]})

    def predictions(self, rows: np.ndarray) -> pl.DataFrame:
        corpus = self.features.tokens.corpus
        return pl.DataFrame(
            {
                "Number": rows + 1,
                "Document": corpus.title.gather(rows),
                "Label": self.labels.names(self.labels.codes[rows]),
                "Prediction": self.labels.names(self.guesses[rows]),
                "Probability": self.probabilities[rows].max(axis=1),
                "Text": corpus.text.gather(rows),
            }
        )

    def mistakes(self) -> pl.DataFrame:
        """The most confident first."""
        wrong = np.flatnonzero((self.labels.codes >= 0) & (self.guesses != self.labels.codes))
        return self.predictions(wrong[largest(self.probabilities[wrong].max(axis=1), len(wrong))])

    def unlabelled(self) -> pl.DataFrame:
        return self.predictions(np.flatnonzero(self.labels.codes < 0)).drop("Label")

    def explain(self, text: str | int) -> Verdict:
        """Why the final model decides as it does, for a typed text or a document's row number."""
        tokens, document = self.features.tokens, 0
        if isinstance(text, str):
            row = self.features.of_words(tokens.analyzer.read(text))
            tokens = tokenize_with(Corpus.from_texts([text]), tokens.analyzer)
        else:
            document, row = text, self.features.matrix[[text]]
        written = tokens.scan.written
        shown = written.distinct.gather(written.row(document)[:_WORDS_COLOURED]).to_list()
        pieces = Original(tokens, document).pieces(0, _WORDS_COLOURED)
        return self._verdict(row, pieces, tokens.analyzer.words(shown))

    def _verdict(self, row: sparse.csr_array, pieces: list[Piece], words: list[Word]) -> Verdict:
        guess = int(self.model.probabilities(row).argmax())
        target = guess if guess in self.model.scorers else 1
        scorer = self.model.scorers[target]
        values = scorer.values(row).toarray()[0]
        pushes = values * scorer.weights
        used = np.flatnonzero(values)
        used = used[largest(np.abs(pushes[used]), len(used))]
        per_unit = np.zeros(row.shape[1])
        per_unit[scorer.columns] = divide(pushes, row.toarray()[0, scorer.columns])

        total = scorer.bias + pushes.sum()
        products = sum_of(
            (rf"({number(scorer.weights[at])}) \times {number(values[at])}" for at in used[:5]),
            most=4,
        )
        formula = [
            Line(
                "The bias, plus weight × value for each term",
                rf"z = {number(scorer.bias)} + {products} = {number(total)}",
            ),
            Line(
                "The probability",
                rf"\Pr = \sigma(z) = \frac{{1}}{{1 + e^{{{number(-total)}}}}} = {number(expit(total))}",
            ),
        ]
        names = self.features.names.gather(scorer.columns[used])
        terms = pl.DataFrame(
            {
                "Term": names,
                "Weight": scorer.weights[used],
                "Value": values[used],
                "Push": pushes[used],
            }
        )
        classes = self.labels.classes
        word_pushes = self.features.word_pushes(words, per_unit)
        return Verdict(
            classes[guess],
            classes[target],
            float(expit(total)),
            terms,
            formula,
            pieces,
            word_pushes,
        )


def classify(
    tokens: Tokens,
    labels: Iterable[object],
    *,
    features: str = "tfidf",
    threshold: float | None = None,
    listed: Sequence[str] = POSITIVE + NEGATIVE,
    vectors: "KeyedVectors | None" = None,
    folds: int = 5,
    progress: Callable[[float], None] | None = None,
) -> Report:
    """Give a label for each document, or None for those to predict."""
    check_folds(folds)
    known = make_labels(labels, threshold)
    if len(known.codes) != len(tokens):
        raise InputError(
            f"There are {len(known.codes):,} labels for {len(tokens):,} documents: give one each."
        )
    rows = known.labelled
    codes = known.codes[rows]
    sizes = np.bincount(codes)
    if sizes.min() < folds:
        raise InputError(
            f"The class “{known.classes[sizes.argmin()]}” has {sizes.min()} of the {folds} documents "
            f"that {folds} folds need: label more, filter that class out, or use fewer folds."
        )
    seen = Features(tokens, features, listed, vectors)
    model = Model(seen.matrix[rows], codes, seen.recipe)
    probabilities = model.probabilities(seen.matrix)
    for done, (train, test) in enumerate(folds_of(codes, folds), 1):
        if progress:
            progress(done / (folds + 1))
        fold = Model(seen.matrix[rows[train]], codes[train], seen.recipe)
        probabilities[rows[test]] = fold.probabilities(seen.matrix[rows[test]])
    return Report(known, seen, model, probabilities)
