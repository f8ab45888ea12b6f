"""What the operator can set, each through the environment variable LEXISCOPE_<NAME>."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path

import platformdirs
import psutil

from .errors import InputError

MEGABYTE = 1_000_000
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


@dataclass(frozen=True)
class Settings:
    data_dir: Path = field(default_factory=lambda: platformdirs.user_data_path("lexiscope"))
    store: str = ""
    expiry_days: float = 0
    quota_mb: float = 0
    max_upload_mb: float = 200
    max_unpacked_mb: float = 500
    max_archive_entries: int = 20_000
    max_documents: int = 1_000_000
    max_download_mb: float = 250
    max_vectors_mb: float = 500
    max_work_mb: float = 6000
    cache_mb: float = 500
    first_corpus: str = "news"
    vectors_dir: str = ""
    vectors_mirror: str = ""
    nltk_mirror: str = ""


def variable(name: str) -> str:
    return f"LEXISCOPE_{name.upper()}"


def settings() -> Settings:
    given = {}
    for setting in fields(Settings):
        if value := os.environ.get(variable(setting.name)):
            try:
                given[setting.name] = setting.type(value)  # type: ignore[operator]
            except ValueError:
                raise InputError(f"Set {variable(setting.name)} to a number.") from None
    return Settings(**given)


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
