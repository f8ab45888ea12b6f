"""Refusing work that memory could not hold, and giving memory back afterwards."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow as pa

from .errors import InputError
from .settings import MEGABYTE, settings, variable

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
_M_ARENA_MAX = -8


def _free_memory() -> float:
    free = psutil.virtual_memory().available
    # A container sees its host's memory, but is stopped at a limit of its own.
    with suppress(OSError, ValueError):
        free = min(free, int(_CONTAINER_LIMIT.read_text()) - psutil.Process().memory_info().rss)
    return max(free, 0)


def require_memory(size: float, what: str, remedy: str) -> None:
    """Refuse work that would need about `size` bytes, before any of it is done."""
    limit = settings().max_work_mb
    if size > limit * MEGABYTE:
        over = f"the limit of {limit:,g} MB ({variable('max_work_mb')})"
    elif size > 100 * MEGABYTE and size > (free := _free_memory()):
        over = f"the {free / MEGABYTE:,.0f} MB that this computer has free"
    else:
        return
    raise InputError(f"{what} would need about {size / MEGABYTE:,.0f} MB, over {over}: {remedy}.")


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)


def share_one_heap() -> None:
    """For a server: glibc would give each thread a heap that keeps its own freed memory."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def release_freed_memory() -> None:
    pa.default_memory_pool().release_unused()
    _ask_glibc("malloc_trim", 0)
