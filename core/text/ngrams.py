"""Numbering n-grams: an n-gram is the pair (id of the (n-1)-gram before its last word, word id)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa

from ..runtime import progress
from ..runtime.arrays import look_up
from ..runtime.memory import require_memory
from .sequences import Sequences

# The peak while one order is sorted, and what each order leaves behind, per token.
_SORTING_BYTES, _ORDER_BYTES = 24, 12
_SPELLED_AT_ONCE = 200_000


class Order(NamedTuple):
    """The distinct n-grams of one length, sorted by (context, word)."""

    ids: np.ndarray  # of the n-gram that ends at each position, or -1
    context: np.ndarray
    word: np.ndarray
    times: np.ndarray
    position: np.ndarray  # where it first ends


def _sort_with_places(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # Sorting (value, place) packed into one integer is several times faster than argsort.
    packed = np.left_shift(values, 32, dtype=np.int64)
    del values
    packed |= np.arange(len(packed), dtype=np.int32)
    packed.sort()
    places = packed.astype(np.int32)
    packed >>= 32
    return packed.astype(np.int32), places


class Extender:
    """Makes each order from the one below it."""

    def __init__(self, words: np.ndarray, can_end: np.ndarray) -> None:
        positions = np.flatnonzero(can_end).astype(np.int32)
        self._size = len(words)
        self._words, places = _sort_with_places(look_up(words, positions))
        self._positions = look_up(positions, places)

    def _sorted_by_context(self, shorter: np.ndarray) -> tuple[np.ndarray, ...]:
        context, places = _sort_with_places(look_up(shorter, self._positions - 1))
        known = np.searchsorted(context, np.int32(0))
        places = places[known:]
        return context[known:], look_up(self._words, places), look_up(self._positions, places)

    def extend(self, shorter: np.ndarray) -> Order:
        """`shorter` holds the id of the (n-1)-gram that ends at each position, or -1."""
        context, word, position = self._sorted_by_context(shorter)
        is_new = np.ones(len(word) + 1, dtype=bool)
        is_new[1:-1] = (context[1:] != context[:-1]) | (word[1:] != word[:-1])
        ids = np.full(self._size, -1, dtype=np.int32)
        ids[position] = np.cumsum(is_new[:-1], dtype=np.int32) - 1
        first = np.flatnonzero(is_new).astype(np.int32)
        # One at a time, so that each long array is freed before the next is copied.
        context = look_up(context, first[:-1])
        word = look_up(word, first[:-1])
        position = look_up(position, first[:-1])
        return Order(ids, context, word, np.diff(first), position)


def require_room(tokens: int, longest: int, order_bytes: int = _ORDER_BYTES) -> None:
    require_memory(
        tokens * (_SORTING_BYTES + order_bytes * (longest - 1)),
        f"Counting runs of up to {longest} words in {tokens:,} tokens",
        "choose a smaller n or fewer texts",
    )


def orders(tokens: Sequences, longest: int) -> Iterator[Order]:
    """Bigrams, trigrams and so on. None crosses from one sequence into the next."""
    require_room(len(tokens.ids), longest)
    follows_a_word = np.ones(len(tokens.ids) + 1, dtype=bool)
    follows_a_word[tokens.offsets] = False
    extender, ids = Extender(tokens.ids, follows_a_word), tokens.ids
    for _ in range(2, longest + 1):
        progress.report()
        order = extender.extend(ids)
        ids = order.ids
        yield order


def spell_out(tokens: Sequences, ends: np.ndarray, n: int | np.ndarray) -> pl.Series:
    """The n-grams that end at the given positions, with spaces between their words."""
    lengths, parts = np.broadcast_to(n, len(ends)), [pl.Series("term", dtype=pl.String)]
    for start in progress.over(range(0, len(ends), _SPELLED_AT_ONCE)):
        rows, words = slice(start, start + _SPELLED_AT_ONCE), []
        for back in reversed(range(lengths[rows].max())):
            ids = pa.array(look_up(tokens.ids, ends[rows] - back), mask=lengths[rows] <= back)
            words.append(tokens.vocabulary.gather(pl.Series(ids)))
        spelled = pl.concat_str(words, separator=" ", ignore_nulls=True)
        parts.append(pl.select(term=spelled).to_series())
    return pl.concat(parts, rechunk=True)


def runs(words: list[str], shortest: int, longest: int) -> list[str]:
    """The n-grams of a short text, in reading order for each n."""
    lengths = range(shortest, longest + 1)
    return [" ".join(words[at : at + n]) for n in lengths for at in range(len(words) - n + 1)]
