"""The counts behind every n and every smoothing.

A history shorter than n - 1 words is cut off at `<s>`, so every n predicts the same tokens.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from ..counts import find_sorted
from ..errors import InputError
from ..ngrams import Extender, require_room
from ..tokens import Sequences

END, UNKNOWN = "</s>", "<unk>"
_LEVEL_BYTES = 26


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one length. Context 0 is the start of a sequence; g + 1 is n-gram g below."""

    keys: np.ndarray  # sorted; context << 32 | word
    count: np.ndarray
    suffix: np.ndarray  # the n-gram below that ends in the same words
    from_start: np.ndarray  # how many words follow <s> in it; 0 if it doesn't reach <s>

    @property
    def context(self) -> np.ndarray:
        return self.keys >> 32

    def find(self, context: np.ndarray, word: np.ndarray) -> np.ndarray:
        """Each n-gram's row, or -1."""
        wanted = context.astype(np.int64) << 32 | word
        # Looking up in order is several times faster, because it stays in the processor's cache.
        asked = np.flatnonzero(context >= 0)
        asked = asked[np.argsort(wanted[asked])]
        at = np.searchsorted(self.keys, wanted[asked]).clip(max=len(self.keys) - 1)
        rows = np.full(len(wanted), -1)
        rows[asked] = np.where(self.keys[at] == wanted[asked], at, -1)
        return rows

    def followers(self, context: int) -> slice:
        return slice(*np.searchsorted(self.keys, [context << 32, (context + 1) << 32]))


class Events(NamedTuple):
    """Predictions to make at one level."""

    context: np.ndarray  # -1 if never seen
    gram: np.ndarray  # -1 if never seen
    short: np.ndarray  # the history has fewer words, <s> included, than this level could use
    below: np.ndarray | slice  # the same prediction among the events of the level below
    times: np.ndarray | None = None


class NgramModel:
    def __init__(self, train: Sequences, max_n: int = 5, min_count: int = 1) -> None:
        if max_n < 1:
            raise InputError("n must be 1 or more.")
        if not len(train.ids):
            raise InputError("There are no words to learn from: load a text with some.")
        require_room(len(train.ids) + len(train), max_n, _LEVEL_BYTES)
        self.vocabulary = train.vocabulary.filter(train.frequencies >= max(min_count, 1))
        self.end, self.unknown = len(self.vocabulary), len(self.vocabulary) + 1
        self.size = len(self.vocabulary) + 2  # D
        words, depth = self.encode(train)
        everyone = np.arange(self.size)
        count = np.bincount(words[depth > 0], minlength=self.size).astype(np.int32)
        self.levels = [Level(everyone, count, np.zeros_like(count), np.zeros(self.size, np.int8))]

        extender, ids = Extender(words, depth > 0), words
        for n in range(2, max_n + 1):
            order = extender.extend(np.where(depth > 0, ids + 1, 0))
            keys, reach = order.context.astype(np.int64) << 32 | order.word, depth[order.position]
            from_start = np.where(reach < n, reach, 0).astype(np.int8)
            self.levels.append(Level(keys, order.times, ids[order.position], from_start))
            ids = order.ids

    @cached_property
    def spellings(self) -> pl.Series:
        return pl.concat([self.vocabulary, pl.Series([END, UNKNOWN])])

    def level(self, n: int) -> Level:
        if not 1 <= n <= len(self.levels):
            raise InputError(f"This model has n from 1 to {len(self.levels)}: choose one.")
        return self.levels[n - 1]

    def encode(self, text: Sequences) -> tuple[np.ndarray, np.ndarray]:
        """The sequences end to end, each between <s> and </s>, and each word's distance from <s>."""
        rows = find_sorted(self.vocabulary, text.vocabulary)
        known = np.where(rows < 0, self.unknown, rows).astype(np.int32)
        sizes = text.lengths + 2
        starts = (text.offsets + 2 * np.arange(len(text) + 1)).astype(np.int32)
        depth = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], sizes)
        is_word = depth > 0
        is_word[starts[1:] - 1] = False
        words = np.full(len(depth), self.end, dtype=np.int32)
        words[is_word] = known.take(text.ids)
        return words, depth

    def events(self, words: np.ndarray, depth: np.ndarray) -> list[Events]:
        """One prediction for each encoded word but <s>, at every level."""
        words, depth = words[depth > 0], depth[depth > 0]
        gram = words.astype(np.int64)
        events = [Events(np.zeros_like(gram), gram, depth < 0, slice(None))]
        for n, level in enumerate(self.levels[1:], 2):
            before = np.roll(gram, 1)
            context = np.where(depth == 1, 0, np.where(before < 0, -1, before + 1))
            gram = level.find(context, words)
            events.append(Events(context, gram, depth < n - 1, slice(None)))
        return events

    def own_events(self, n: int) -> Events:
        """The training text's predictions at level n: each distinct one once, with its count."""
        level = self.levels[n - 1]
        short = (level.from_start > 0) & (level.from_start < n - 1)
        below = level.suffix if n > 1 else slice(None)
        return Events(level.context, np.arange(len(level.keys)), short, below, level.count)

    def next_events(self, history: list[int], n: int) -> list[Events]:
        """Every word as the next after `history`, which starts a sequence; levels 1 to n."""
        everyone = np.arange(self.size)
        events = [Events(np.zeros(1, dtype=np.int64), everyone, np.array([False]), slice(None))]
        sequence = np.array([self.end, *history, self.end])
        told = self.events(sequence, np.arange(len(sequence)))
        for level, last in zip(self.levels[1:n], told[1:], strict=False):
            gram, seen = np.full(self.size, -1), level.followers(int(last.context[-1]))
            gram[level.keys[seen] & 0xFFFFFFFF] = np.arange(seen.start, seen.stop)
            events.append(Events(last.context[-1:], gram, last.short[-1:], slice(None)))
        return events

    def spell(self, n: int, grams: np.ndarray) -> pl.Series:
        """The n-grams as text."""
        parts = []
        for level in reversed(self.levels[:n]):
            keys = level.keys[grams]
            word = self.spellings.gather(keys & 0xFFFFFFFF)
            parts.append(
                pl.when(pl.Series(grams >= 0))
                .then(word)
                .when(pl.Series(grams == -1))
                .then(pl.lit("<s>"))
            )
            grams = np.where(grams >= 0, (keys >> 32) - 1, -2)
        return pl.select(pl.concat_str(parts[::-1], separator=" ", ignore_nulls=True)).to_series()
