"""Lexical diversity that doesn't depend on a text's length. A text that is too short has NaN."""

import numpy as np

from ..runtime import progress

WINDOW = 50
_THRESHOLD = 0.72
_STRIDE, _DOCUMENTS_AT_ONCE = 128, 4096


def last_seen(ids: np.ndarray) -> np.ndarray:
    """For each position, the one before it that has the same word, or -1."""
    packed = np.sort(ids.astype(np.int64) << 32 | np.arange(len(ids)))
    places, before = packed.astype(np.int32), np.full(len(ids), -1, dtype=np.int32)
    packed >>= 32
    before[places[1:]] = np.where(packed[1:] == packed[:-1], places[:-1], -1)
    return before


def mattr(before: np.ndarray, offsets: np.ndarray, window: int = WINDOW) -> np.ndarray:
    """The mean share of distinct words in every window."""
    lengths, at = np.diff(offsets), np.arange(len(before), dtype=np.int32)
    # A word counts in each window that starts after its last occurrence and still reaches it.
    first = np.maximum(np.maximum(before + 1, at - (window - 1)), np.repeat(offsets[:-1], lengths))
    windows = (np.minimum(at, np.repeat(offsets[1:] - window, lengths)) - first + 1).clip(0)
    types = np.diff(np.append(0, np.cumsum(windows))[offsets])
    return types / np.where(lengths >= window, (lengths - window + 1) * window, np.nan)


def _factors(before: np.ndarray, start: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """How often each text's share of distinct words falls to the threshold. All go in step."""
    factors, rows, ahead = np.zeros(len(start)), np.arange(len(start)), np.arange(_STRIDE)
    at, types, total = start, np.zeros(len(start), dtype=np.int64), (stop - start).sum()
    while len(rows):
        progress.report(1 - (stop - at).sum() / total)
        places = at[:, None] + ahead
        is_inside = places < stop[:, None]
        is_new = (before.take(places, mode="clip") < start[:, None]) & is_inside
        seen = types[:, None] + np.cumsum(is_new, axis=1)
        falls = (seen / (places - start[:, None] + 1) <= _THRESHOLD) & is_inside
        fell = falls.any(axis=1)
        at = np.where(fell, at + falls.argmax(axis=1) + 1, np.minimum(at + _STRIDE, stop))
        start, types = np.where(fell, at, start), np.where(fell, 0, seen[:, -1])
        factors[rows] += fell
        if (ended := at == stop).any():
            left = (stop - start)[ended]
            factors[rows[ended]] += (left - types[ended]) / left.clip(1) / (1 - _THRESHOLD)
            rows, start, stop, at, types = (x[~ended] for x in (rows, start, stop, at, types))
    return factors


def mtld(ids: np.ndarray, before: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The mean length of a stretch that keeps its diversity, reading forwards and backwards."""
    lengths, found = np.diff(offsets), np.full(len(offsets) - 1, np.nan)
    both = np.concatenate([before, last_seen(ids[::-1]) + len(ids)])
    long = np.flatnonzero(lengths >= WINDOW)
    for first in range(0, len(long), _DOCUMENTS_AT_ONCE):
        rows = long[first : first + _DOCUMENTS_AT_ONCE]
        start = np.concatenate([offsets[rows], len(both) - offsets[rows + 1]])
        with progress.part(first / len(long), (first + len(rows)) / len(long)):
            factors = _factors(both, start, start + np.tile(lengths[rows], 2)).reshape(2, -1)
        found[rows] = (lengths[rows] / np.where(factors > 0, factors, np.nan)).mean(axis=0)
    return found
