"""Results kept in memory for all visitors, within a budget of bytes."""

import gc
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Container, Hashable
from types import FunctionType, MethodType, ModuleType
from typing import Any, TypeVar

import numpy as np
import polars as pl

from .memory import release_freed_memory

Value = TypeVar("Value")

_MOST_ENTRIES = 400
_WORD_BYTES = 100
_WORTH_COLLECTING = 80_000_000
_LONG_WORK_SECONDS = 0.4
_PAINT_SECONDS = 0.7
_SHARED = (int, float, str, tuple, type(None))


def size_of(value: Any, seen: set[int]) -> int:
    """About how many bytes `value` holds, leaving out (and adding to) the objects in `seen`."""
    if id(value) in seen or isinstance(value, type | FunctionType | ModuleType):
        return 0
    seen.add(id(value))
    if isinstance(value, MethodType):
        return size_of(value.__self__, seen)
    if isinstance(value, np.ndarray):
        if isinstance(value.base, np.ndarray):
            return size_of(value.base, seen)
        return 0 if isinstance(value, np.memmap) else value.nbytes
    if isinstance(value, pl.Series | pl.DataFrame):
        return int(value.estimated_size()) + 16 * len(value)
    if isinstance(value, list | tuple | set | frozenset | dict):
        if len(value) > 200:  # Long ones hold words or numbers, too many to visit.
            return _WORD_BYTES * len(value)
        parts = [*value, *list(value.values())] if isinstance(value, dict) else value
        return sum(size_of(part, seen) for part in parts)
    return sys.getsizeof(value) + (size_of(vars(value), seen) if hasattr(value, "__dict__") else 0)


class Cache:
    """Callers who ask for the same key at once share one computation.

    Corpora, tokens and tables are immutable and compare by identity, so they serve as their own
    fingerprints in a key: nothing is hashed, copied or pickled.
    """

    def __init__(self, budget: float) -> None:
        self._budget = budget
        self._entries: OrderedDict[Hashable, Any] = OrderedDict()
        self._computing: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()
        self._dropped_bytes = 0

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(
        self, key: Hashable, compute: Callable[[], Value], in_use: Container[Hashable] = ()
    ) -> Value:
        """Entries `in_use` stay, however large, or a big corpus would be read again on every click."""
        with self._lock:
            turn = self._computing.setdefault(key, threading.Lock())
        try:
            with turn:
                with self._lock:
                    if key in self._entries:
                        self._entries.move_to_end(key)
                        return self._entries[key]
                started = time.monotonic()
                value = compute()
                with self._lock:
                    self._entries[key] = value
                    self._trim(self._budget, in_use)
                if time.monotonic() - started > _LONG_WORK_SECONDS:
                    self._tidy_up()
                elif self._dropped_bytes > _WORTH_COLLECTING:
                    # Collecting takes as long as quick work does, so let its result show first.
                    threading.Timer(_PAINT_SECONDS, self._tidy_up).start()
                return value
        finally:
            with self._lock:
                self._computing.pop(key, None)

    def make_room(self, in_use: Container[Hashable]) -> None:
        """Before work that needs much memory of its own, give up half the budget."""
        with self._lock:
            self._trim(self._budget / 2, in_use)
        self._tidy_up()

    def forget(self, value: object) -> None:
        """Drop everything that holds `value` or was made from it, through any number of steps."""
        with self._lock:
            sources = {id(value)}
            held: dict[Hashable, set[int]] = {}
            for key, entry in self._entries.items():
                size_of([key, entry], held.setdefault(key, set()))
            # Kept until the end, so that their ids stay theirs.
            dropped = []
            while stale := [key for key, ids in held.items() if ids & sources]:
                for key in stale:
                    del held[key]
                    dropped.append(entry := self._entries.pop(key))
                    made = [entry, *entry] if isinstance(entry, tuple) else [entry]
                    # Unrelated results may share a small number, a string or an empty tuple.
                    sources |= {id(part) for part in made if not isinstance(part, _SHARED)}

    def _trim(self, budget: float, in_use: Container[Hashable]) -> None:
        # Measured afresh, because values grow as their lazy parts are made, and share arrays.
        seen: set[int] = set()
        total, dropped = 0, []
        for age, key in enumerate(list(reversed(self._entries))):
            size = size_of(key, seen) + size_of(self._entries[key], seen)
            total += size
            if (age >= _MOST_ENTRIES or total > budget) and age and key not in in_use:
                # Kept until the end, so that its ids stay its own.
                dropped.append((key, self._entries.pop(key)))
                self._dropped_bytes += size

    def _tidy_up(self) -> None:
        """Pages hold old results in reference cycles, and allocators keep what long work freed."""
        if self._dropped_bytes > _WORTH_COLLECTING:
            self._dropped_bytes = 0
            gc.collect()
        release_freed_memory()
