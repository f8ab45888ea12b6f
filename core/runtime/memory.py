"""Sharing the server's memory among its jobs, and giving it back afterwards."""

import ctypes
import math
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

import psutil
import pyarrow as pa

from . import progress
from .errors import InputError
from .settings import MEGABYTE, settings, variable

_CGROUPS = Path("/sys/fs/cgroup")
# The share of a container's memory that is left for what no job reserves.
_MARGIN = 0.15
# How long a job waits for other visitors' pages to let go of their results.
_PATIENCE_SECONDS = 20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
# Less than this is never kept waiting.
_NOTICEABLE = 20 * MEGABYTE


@dataclass(eq=False)
class Claim:
    """The memory that one job has been granted."""

    size: float = 0
    # What the calls around the present one had asked for.
    base: float = 0
    is_waiting: bool = False
    # Admitted, but what it was granted is not free yet.
    is_short: bool = False
    is_idle: bool = False
    # In a server, memory that is taken now may soon be free.
    is_patient: bool = False
    make_room: Callable[[], None] = lambda: None


_CLAIM: ContextVar[Claim | None] = ContextVar("claim", default=None)
_claims: list[Claim] = []  # Oldest first.
_changed = threading.Condition()


@contextmanager
def claiming(claim: Claim) -> Iterator[None]:
    token = _CLAIM.set(claim)
    with _changed:
        _claims.append(claim)
    try:
        yield
    finally:
        _CLAIM.reset(token)
        with _changed:
            _claims.remove(claim)
            _changed.notify_all()


@contextmanager
def reservations(make_room: Callable[[], None]) -> Iterator[None]:
    """What is required inside stays reserved until the end. `make_room` frees what it can."""
    if (claim := _CLAIM.get()) is None:
        with claiming(Claim()), reservations(make_room):
            yield
        return
    before = claim.size, claim.base
    claim.base, claim.make_room = claim.size, make_room
    try:
        yield
    finally:
        with _changed:
            claim.size, claim.base = before
            _changed.notify_all()


@contextmanager
def idle() -> Iterator[None]:
    """While this job waits for another's result, that one must not wait for this one's memory."""
    claim = _CLAIM.get() or Claim()
    claim.is_idle = True
    try:
        yield
    finally:
        claim.is_idle = False


def _container_limit() -> float:
    """A container sees its host's memory, but is stopped at its control group's limit."""
    limits, groups = [math.inf], ["/"]
    with suppress(OSError):
        groups += re.findall(r"(?m)^\d+:(?:memory)?:(.*)", Path("/proc/self/cgroup").read_text())
    for group in groups:
        for path in (f".{group}/memory.max", f"memory{group}/memory.limit_in_bytes"):
            with suppress(OSError, ValueError):
                limits.append(int((_CGROUPS / path).read_text()))
    return min(limits)


def _free_memory() -> float:
    used = psutil.Process().memory_info()
    # The system drops mapped files by itself.
    own = used.rss - getattr(used, "shared", 0)
    return max(min(psutil.virtual_memory().available, (1 - _MARGIN) * _container_limit() - own), 0)


def _may_start(claim: Claim, size: float, limit: float) -> bool:
    others = [other for other in _claims if other is not claim]
    if not any(other.size and not (other.is_waiting or other.is_idle) for other in others):
        return True
    if not claim.size and any(older.is_waiting for older in _claims[: _claims.index(claim)]):
        return False
    reserved = sum(other.size for other in others)
    return reserved + claim.base + size <= limit and reserved + size <= _free_memory()


def _admit(claim: Claim, size: float, limit: float) -> None:
    try:
        while True:
            with _changed:
                if size < _NOTICEABLE or _may_start(claim, size, limit):
                    claim.size, claim.is_waiting = claim.base + size, False
                    return
                claim.is_waiting = True
                _changed.wait(0.2)
            progress.report()
    finally:
        claim.is_waiting = False


def _freed(claim: Claim, size: float) -> float:
    """The free memory, after doing what can be done to have `size` of it."""
    give_up = time.monotonic() + _PATIENCE_SECONDS * claim.is_patient
    try:
        while size > _free_memory():
            claim.make_room()
            if size <= _free_memory() or time.monotonic() >= give_up:
                break
            claim.is_short = True
            time.sleep(0.5)
            progress.report()
    finally:
        claim.is_short = False
    return _free_memory()


def require_memory(size: float, what: str, remedy: str) -> None:
    """Refuse work that could never have about `size` bytes, and wait until others leave room."""
    limit, claim = settings().max_work_mb * MEGABYTE, _CLAIM.get()
    need = f"{what} would need about {size / MEGABYTE:,.0f} MB, over the"
    if size > limit:
        raise InputError(
            f"{need} limit of {limit / MEGABYTE:,g} MB ({variable('max_work_mb')}): {remedy}."
        )
    if claim and claim.base + size > claim.size:
        _admit(claim, size, limit)
    if size > _NOTICEABLE and size > (free := _freed(claim or Claim(), size)):
        raise InputError(f"{need} {free / MEGABYTE:,.0f} MB that this computer has free: {remedy}.")


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)


def keep_heaps_small() -> None:
    """For a server: glibc gives each thread a heap, which by default keeps up to 64 MB it has freed."""
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, 8 * MEGABYTE)
    _ask_glibc("mallopt", _M_TRIM_THRESHOLD, 8 * MEGABYTE)


def release_freed_memory() -> None:
    pa.default_memory_pool().release_unused()
    _ask_glibc("malloc_trim", 0)
