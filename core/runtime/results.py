"""The one place where results are kept: in memory and, if they were costly, on disk."""

import gc
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from . import disk, memory, names, progress
from .cache import MISSING, Cache, size_of
from .names import Name
from .recipes import Recipe
from .settings import MEGABYTE, settings

Value = TypeVar("Value")

# What took less is as quickly made again as read, and so is what fills memory faster than a disk.
COSTLY_SECONDS = 0.1
_DISK_BYTES_A_SECOND = 500 * MEGABYTE
_WORTH_COLLECTING = 80 * MEGABYTE
_PAINT_SECONDS = 0.7

_CACHE = Cache(lambda: settings().cache_mb * MEGABYTE)
_IN_USE: ContextVar[set[Name] | None] = ContextVar("in_use", default=None)
_turns: weakref.WeakValueDictionary[Name, threading.Semaphore] = weakref.WeakValueDictionary()
_turns_lock = threading.Lock()
# For each result in the making, whether its texts were deleted meanwhile.
_is_forgotten: dict[Name, bool] = {}
# One thread, so that deleting comes after every write that was asked for before it.
_writer = ThreadPoolExecutor(1, "results")


def recall(work: Callable[..., Value], *args: Any, **options: Any) -> Value:
    """`work(*args, **options)`, made once for all who ask."""
    return result_of(Recipe(work, args, options))


def in_memory(name: Name) -> Any:
    """The result, or MISSING."""
    if (in_use := _IN_USE.get()) is not None:
        in_use.add(name)
    return _CACHE.get(name)


def is_kept(name: Name) -> bool:
    return in_memory(name) is not MISSING or disk.has(name)


def is_known(work: Callable[..., Any], *args: Any, **options: Any) -> bool:
    """Whether `recall` would answer without working."""
    return is_kept(Recipe(work, args, options).name)


def result_of(recipe: Recipe[Value]) -> Value:
    name = recipe.name
    if (value := in_memory(name)) is not MISSING:
        return value
    with _turn(name):
        if (value := in_memory(name)) is not MISSING:
            return value
        seconds = 0.0
        if (value := disk.load(name)) is MISSING:
            started = time.monotonic()
            with memory.reservations(_make_room):
                value = recipe.make()
            seconds = time.monotonic() - started
            names.give_with_parts(value, name)
        if not _is_forgotten[name]:
            _keep(recipe, value, seconds)
        return value


@contextmanager
def _turn(name: Name) -> Iterator[None]:
    with _turns_lock:
        turn = _turns.setdefault(name, threading.Semaphore())
    if not turn.acquire(blocking=False):
        with memory.idle():
            while not turn.acquire(timeout=0.2):
                progress.report()
    _is_forgotten[name] = False
    try:
        yield
    finally:
        del _is_forgotten[name]
        turn.release()


def _keep(recipe: Recipe, value: Any, seconds: float) -> None:
    given: set[int] = set()
    size_of((getattr(recipe.work, "__self__", None), recipe.args, recipe.options), given)
    size = size_of(value, given)
    dropped = _CACHE.put(recipe.name, value, size, _IN_USE.get() or ())
    is_costly = seconds > max(COSTLY_SECONDS, size / _DISK_BYTES_A_SECOND)
    if is_costly and (write := disk.prepare(recipe, value)):
        _writer.submit(write)
    if dropped > _WORTH_COLLECTING:
        # Collecting takes as long as quick work does, so let its result show first.
        timer = threading.Timer(_PAINT_SECONDS, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    """Pages hold old results in reference cycles, and allocators keep what long work freed."""
    gc.collect()
    memory.release_freed_memory()


def _make_room() -> None:
    _CACHE.trim(0, _IN_USE.get() or ())
    _collect()


@contextmanager
def one_view() -> Iterator[None]:
    """The results asked for inside don't push each other out of memory."""
    token = _IN_USE.set(set())
    try:
        yield
    finally:
        _IN_USE.reset(token)


def forget(reference: str) -> None:
    """Remove all that was made from these stored texts or vectors, from memory and disk."""
    for name in list(_is_forgotten):
        if reference in name.sources:
            _is_forgotten[name] = True
    if _CACHE.drop(lambda name: reference in name.sources):
        # What no recipe made can't say where it came from.
        _CACHE.drop(lambda name: not name.is_lasting)
    _writer.submit(disk.remove, reference).result()


def kept_sources() -> set[str]:
    """The stored uploads that results on disk were made from."""
    return disk.sources()


def empty_memory() -> None:
    """As after a restart: what was being written is on disk, and nothing is in memory."""
    _writer.submit(lambda: None).result()
    _CACHE.drop(lambda _: True)
