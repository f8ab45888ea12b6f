"""A trained model put to use: score a sentence, guess the next word, write text."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import polars as pl

from ..runtime.arrays import largest
from ..runtime.errors import InputError, choose
from ..runtime.formulas import Line, equation
from ..terms.counts import find_sorted
from ..text.analyzer import Analyzer
from ..text.tokens import Sequences
from .model import END, Events, NgramModel
from .smoothing import SMOOTHINGS, KneserNey, additive, additive_counts

_ADDITIVE = r"\frac{<together> + <alpha>}{<context> + <alpha> \times <D>}"
_KNESER_NEY = r"\frac{<seen> - <discount>}{<total>} + \frac{<reserved>}{<total>} \times <lower>"


class Predictor:
    """Typed text is taken as the start of one sentence."""

    def __init__(
        self, train: Sequences, analyzer: Analyzer, max_n: int = 4, min_count: int = 1
    ) -> None:
        self.model, self.analyzer = NgramModel(train, max_n, min_count), analyzer

    @cached_property
    def _kneser_ney(self) -> KneserNey:
        return KneserNey(self.model)

    def _read(self, text: str) -> tuple[list[str], list[int]]:
        words = [word.term for word in self.analyzer.read(text)]
        rows = find_sorted(self.model.vocabulary, pl.Series(words, dtype=pl.String))
        return words, np.where(rows < 0, self.model.unknown, rows).tolist()

    def _events(self, ids: list[int]) -> list[Events]:
        sequence = np.array([self.model.end, *ids, self.model.end])
        return list(self.model.events(sequence, np.arange(len(sequence))))

    def _probabilities(
        self, events: list[Events], n: int, smoothing: str, alpha: float
    ) -> np.ndarray:
        choose(SMOOTHINGS, smoothing, "smoothing")
        level = self.model.level(n)
        if smoothing == "kneser-ney":
            return self._kneser_ney.chain(events, n)[-1].probability
        counts = additive_counts(level, events[n - 1])
        return additive(*counts, alpha, self.model.size)

    def probabilities(self, text: Sequences, n: int, smoothing: str, alpha: float) -> np.ndarray:
        """Of each word and each </s>, sequence after sequence."""
        events = list(self.model.events(*self.model.encode(text)))
        return self._probabilities(events, n, smoothing, alpha)

    def score(
        self, text: str, n: int = 2, smoothing: str = "additive", alpha: float = 0.01
    ) -> pl.DataFrame:
        """A row for each word and for </s>. Surprise is in bits."""
        words, ids = self._read(text)
        if not words:
            raise InputError("Type a sentence with at least one word.")
        probability = self._probabilities(self._events(ids), n, smoothing, alpha)
        history = ["<s>", *self.model.spellings.gather(ids)]
        contexts = [" ".join(history[max(0, at - n + 2) : at + 1]) for at in range(len(history))]
        scored = {"Word": [*words, END], "Context": contexts, "Probability": probability}
        return pl.DataFrame(scored).with_columns(
            Surprise=(1 / pl.col("Probability")).log(2),
            Known=pl.Series([*ids, self.model.end]) != self.model.unknown,
        )

    def explain(self, text: str, at: int, n: int, smoothing: str, alpha: float) -> list[Line]:
        """How the probability of word number `at` comes about."""
        events = self._events(self._read(text)[1])
        probabilities = self._probabilities(events, n, smoothing, alpha)
        if not 0 <= at < len(probabilities):
            raise InputError("The sentence has no word at that place: choose one of its words.")
        if smoothing == "kneser-ney":
            return list(self._interpolations(events, at, n))
        count, total = (
            part[at] for part in additive_counts(self.model.levels[n - 1], events[n - 1])
        )
        result, size = probabilities[at], self.model.size
        if not total and not alpha:
            return [
                Line(
                    "The context was never seen, so all words are alike",
                    equation("P", "1 / <D>", result, D=size),
                )
            ]
        name = f"The context was seen {total:,.0f} times, and this word followed it {count:,} times"
        worked = equation(
            "P", _ADDITIVE, result, together=count, context=total, alpha=alpha, D=size
        )
        return [Line(name, worked.replace(r"\text{alpha}", r"\alpha"))]

    def _interpolations(self, events: list[Events], at: int, n: int) -> Iterator[Line]:
        for order, step in enumerate(self._kneser_ney.chain(events, n), 1):
            values = {name: part[min(at, len(part) - 1)] for name, part in step._asdict().items()}
            result = values.pop("probability")
            if values["total"]:
                kind = "counts" if order == n else "counts of different words that come before"
                yield Line(
                    f"{order}-gram level, from {kind}",
                    equation(f"P_{order}", _KNESER_NEY, result, **values),
                )
            else:
                name = f"{order}-gram level: no such context, so the level below stands"
                yield Line(name, equation(f"P_{order}", "<lower>", result, **values))

    def next_words(
        self, text: str, n: int = 2, smoothing: str = "additive", alpha: float = 0.01, k: int = 15
    ) -> pl.DataFrame:
        events = self.model.next_events(self._read(text)[1], n)
        probability = self._probabilities(events, n, smoothing, alpha)
        top = largest(probability, k)
        count = additive_counts(self.model.levels[n - 1], events[n - 1])[0][top]
        return pl.DataFrame(
            {
                "Word": self.model.spellings.gather(top),
                "Probability": probability[top],
                "Count": count,
            }
        )

    def commonest(self, n: int, k: int = 100) -> pl.DataFrame:
        level = self.model.level(n)
        whole = np.flatnonzero((level.count > 0) & ~level.is_short(n))
        top = whole[largest(level.count[whole], k)]
        return pl.DataFrame(
            {"n-gram": self.model.spell(n, top), "Count": level.count[top].astype(int)}
        )

    def generate(
        self,
        start: str = "",
        n: int = 2,
        smoothing: str = "additive",
        alpha: float = 0,
        seed: int = 0,
        longest: int = 30,
    ) -> str:
        """One sentence, drawn word by word."""
        words, ids = self._read(start)
        random = np.random.default_rng(seed)
        for _ in range(longest):
            # Only the last n - 1 words matter, but a shorter history would pass for a start.
            events = self.model.next_events(ids[-n:], n)
            chances = self._probabilities(events, n, smoothing, alpha).cumsum()
            word = int(np.searchsorted(chances, random.random() * chances[-1], side="right"))
            if word == self.model.end:
                return " ".join(words)
            ids.append(word)
            words.append(self.model.spellings[word])
        return " ".join([*words, "…"])


def perplexity_of(scored: pl.DataFrame) -> float:
    return float(2 ** scored["Surprise"].to_numpy().mean())
