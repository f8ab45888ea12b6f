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
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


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


def keep_heaps_small() -> None:
    """For a server: glibc gives each thread a heap, which by default keeps up to 64 MB it has freed."""
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, 8 * MEGABYTE)
    _ask_glibc("mallopt", _M_TRIM_THRESHOLD, 8 * MEGABYTE)


def release_freed_memory() -> None:
    pa.default_memory_pool().release_unused()
    _ask_glibc("malloc_trim", 0)
