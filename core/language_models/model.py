"""The counts behind every n and every smoothing.

A history shorter than n - 1 words is cut off at `<s>`, so every n predicts the same tokens.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from ..runtime.arrays import look_up, narrowed, offsets_of
from ..runtime.errors import InputError
from ..terms.counts import find_sorted
from ..text.ngrams import Extender, require_room
from ..text.tokens import Sequences

END, UNKNOWN = "</s>", "<unk>"
_LEVEL_BYTES = 18
# Small enough for the processor's cache.
_BLOCK = 100_000


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one length. Context 0 is the start of a sequence; g + 1 is n-gram g below."""

    keys: np.ndarray  # sorted; context << 32 | word
    count: np.ndarray
    suffix: np.ndarray  # the n-gram below that ends in the same words
    from_start: np.ndarray  # how many words follow <s> in it; 0 if it doesn't reach <s>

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

    def span(self, contexts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each context's n-grams start and end."""
        return np.searchsorted(self.keys, contexts << 32), np.searchsorted(
            self.keys, (contexts + 1) << 32
        )

    def is_short(self, n: int, grams: slice = slice(None)) -> np.ndarray:
        return (self.from_start[grams] > 0) & (self.from_start[grams] < n - 1)


class Followers(NamedTuple):
    """The n-grams that share a context with some events, grouped by that context."""

    grams: np.ndarray | slice
    group: np.ndarray
    group_of_event: np.ndarray

    @classmethod
    def of(cls, level: Level, contexts: np.ndarray) -> "Followers":
        distinct, group_of_event = np.unique(contexts, return_inverse=True)
        start, end = level.span(distinct)
        group = np.repeat(np.arange(len(distinct), dtype=np.int32), end - start)
        grams = look_up((start - offsets_of(end - start)[:-1]).astype(np.int32), group)
        grams += np.arange(len(group), dtype=np.int32)
        return cls(grams, group, group_of_event)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each event, the sum of `values`, which has one for each of `grams`."""
        groups = self.group_of_event.max() + 1
        return np.bincount(self.group, values, groups).take(self.group_of_event)


class Events(NamedTuple):
    """Predictions to make at one level."""

    followers: Followers
    gram: np.ndarray | slice  # -1 if never seen
    short: np.ndarray  # the history has fewer words, <s> included, than this level could use
    below: np.ndarray | slice  # the same prediction among the events of the level below
    times: np.ndarray | None = None

    def values(self, of_grams: np.ndarray) -> np.ndarray:
        if isinstance(self.gram, slice):
            return of_grams[self.gram].astype(np.int32)
        return np.where(self.gram < 0, 0, of_grams.take(self.gram)).astype(np.int32)


class NgramModel:
    def __init__(
        self,
        train: Sequences,
        max_n: int = 5,
        min_count: int = 1,
        vocabulary_of: Sequences | None = None,
    ) -> None:
        if max_n < 1:
            raise InputError("n must be 1 or more.")
        if not len(train.ids):
            raise InputError("There are no words to learn from: load a text with some.")
        require_room(len(train.ids) + len(train), max_n, _LEVEL_BYTES)
        known = vocabulary_of or train
        kept = known.frequencies >= max(min_count, 1)
        self.vocabulary = known.vocabulary.filter(kept)
        # Parts of one text share a vocabulary, whose words need no looking up.
        self._source, self._source_rows = known.vocabulary, np.where(kept, kept.cumsum() - 1, -1)
        self.end, self.unknown = len(self.vocabulary), len(self.vocabulary) + 1
        self.size = len(self.vocabulary) + 2  # D
        words, depth = self.encode(train)
        everyone = np.arange(self.size)
        count = np.bincount(words[depth > 0], minlength=self.size).astype(np.int32)
        self.levels = [Level(everyone, count, np.zeros_like(count), np.zeros(self.size, np.int8))]

        predicted, near_start = depth > 0, narrowed(depth.clip(max=max_n))
        extender, ids = Extender(words, predicted), words
        del words, depth
        for n in range(2, max_n + 1):
            order = extender.extend((ids + 1) * predicted)
            keys, reach = order.context.astype(np.int64), look_up(near_start, order.position)
            keys <<= 32
            keys |= order.word
            reach[reach >= n] = 0
            self.levels.append(
                Level(keys, narrowed(order.times), look_up(ids, order.position), reach)
            )
            ids = order.ids
            del order

    @cached_property
    def spellings(self) -> pl.Series:
        return pl.concat([self.vocabulary, pl.Series([END, UNKNOWN])])

    def level(self, n: int) -> Level:
        if not 1 <= n <= len(self.levels):
            raise InputError(f"This model has n from 1 to {len(self.levels)}: choose one.")
        return self.levels[n - 1]

    def encode(self, text: Sequences) -> tuple[np.ndarray, np.ndarray]:
        """The sequences end to end, each between <s> and </s>, and each word's distance from <s>."""
        same = text.vocabulary is self._source
        rows = self._source_rows if same else find_sorted(self.vocabulary, text.vocabulary)
        known = np.where(rows < 0, self.unknown, rows).astype(np.int32)
        sizes = text.lengths + 2
        starts = (text.offsets + 2 * np.arange(len(text) + 1)).astype(np.int32)
        depth = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], sizes)
        is_word = depth > 0
        is_word[starts[1:] - 1] = False
        words = np.full(len(depth), self.end, dtype=np.int32)
        words[is_word] = look_up(known, text.ids)
        return words, depth

    def _look_up(self, words: np.ndarray, depth: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        """At each level: the context, the n-gram and shortness of every encoded word but <s>."""
        words, depth = words[depth > 0], depth[depth > 0]
        gram = words.astype(np.int64)
        yield np.zeros_like(gram), gram, depth < 0
        for n, level in enumerate(self.levels[1:], 2):
            before = np.roll(gram, 1)
            context = np.where(depth == 1, 0, np.where(before < 0, -1, before + 1))
            gram = level.find(context, words)
            yield context, gram, depth < n - 1

    def events(self, words: np.ndarray, depth: np.ndarray) -> Iterator[Events]:
        """A text's predictions, level by level."""
        for level, (context, gram, short) in zip(
            self.levels, self._look_up(words, depth), strict=True
        ):
            yield Events(Followers.of(level, context), gram, short, slice(None))

    def blocks(self, n: int) -> list[slice]:
        """Level n in runs of whole contexts."""
        level = self.level(n)
        edges = [*np.unique(level.span(level.keys[::_BLOCK] >> 32)[0]).tolist(), len(level.keys)]
        return list(map(slice, edges, edges[1:]))

    def own_events(self, n: int, block: slice) -> Events:
        """The training text's predictions: each distinct one once, with its count."""
        level = self.level(n)
        group = level.keys[block] >> 32
        group -= group[0]
        below = level.suffix[block] if n > 1 else slice(None)
        return Events(
            Followers(block, group, group),
            block,
            level.is_short(n, block),
            below,
            level.count[block],
        )

    def next_events(self, history: list[int], n: int) -> list[Events]:
        """Every word as the next after `history`, which starts a sequence; levels 1 to n."""
        sequence, events = np.array([self.end, *history, self.end]), []
        told = self._look_up(sequence, np.arange(len(sequence)))
        for level, (context, _, short) in zip(self.levels[:n], told, strict=False):
            followers, gram = Followers.of(level, context[-1:]), np.full(self.size, -1)
            gram[level.keys[followers.grams] & 0xFFFFFFFF] = followers.grams
            events.append(Events(followers, gram, short[-1:], slice(None)))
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
