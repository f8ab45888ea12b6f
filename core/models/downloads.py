"""Downloads that are shared between callers, stop when nobody waits, and are all or nothing."""

import glob
import logging
import shutil
import tempfile
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..runtime import progress
from ..runtime.errors import InputError
from ..runtime.settings import settings, variable
from .transfers import DownloadError
from .waiting import in_background

REMEMBER_SECONDS = 600.0
ABANDONED_SECONDS = 24 * 3600
STAGING_PREFIX = ".partial-"

log = logging.getLogger(__name__)


def may_download(megabytes: float) -> bool:
    return megabytes <= settings().max_download_mb


def check_download_size(megabytes: float, what: str) -> None:
    if not may_download(megabytes):
        raise InputError(
            f"Downloading {what} takes {megabytes:,.0f} MB, over the limit of "
            f"{settings().max_download_mb:,g} MB: choose something smaller, or raise "
            f"{variable('max_download_mb')}."
        )


def blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            progress.report()
            yield block


def checksum(path: Path) -> int:
    total = 0
    for block in blocks(path):
        total = zlib.crc32(block, total)
    return total


@contextmanager
def staged(destination: Path) -> Iterator[Path]:
    """A path for a new file or folder, which becomes `destination` only if the block ends well."""
    destination.parent.mkdir(0o755, parents=True, exist_ok=True)
    for leftover in destination.parent.glob(f"{STAGING_PREFIX}*"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(leftover)
    with tempfile.TemporaryDirectory(prefix=STAGING_PREFIX, dir=destination.parent) as folder:
        draft = Path(folder, destination.name)
        yield draft
        try:
            draft.replace(destination)
        except OSError:
            # A folder can't be replaced, so this is how another process finishing first shows.
            if not destination.is_dir():
                raise


class Failure(NamedTuple):
    message: str
    until: float


_lock = threading.Lock()
_running: dict[Path, "Shared"] = {}
_failures: dict[Path, Failure] = {}


def forget_failures() -> None:
    with _lock:
        _failures.clear()


def explain(error: Exception, what: str, remedy: str) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, DownloadError):
        return f"Couldn't download {what}, because {error}: {remedy}."
    return (
        f"Couldn't save {what} on the server: check that the folder {variable('data_dir')} "
        "can be written to and has room."
    )


class Shared:
    """Work in a thread of its own, so that a caller can leave while the network is silent."""

    def __init__(self, place: Path, work: Callable[[], None], what: str, remedy: str) -> None:
        self.place, self.waiting, self.share_done = place, 0, 0.0
        self.outcome = in_background(self.run, work, what, remedy)

    def hear(self, share: float | None) -> None:
        with _lock:
            if not self.waiting:
                self.retire()
                raise progress.Cancelled
            self.share_done = max(self.share_done, min(share or 0.0, 1.0))

    def retire(self) -> None:
        if _running.get(self.place) is self:
            del _running[self.place]

    def run(self, work: Callable[[], None], what: str, remedy: str) -> None:
        try:
            with progress.heard_by(self.hear):
                work()
        except (InputError, DownloadError, OSError) as error:
            log.warning("Couldn't get %s: %r", what, error.__cause__ or error)
            failure = Failure(explain(error, what, remedy), time.monotonic() + REMEMBER_SECONDS)
            with _lock:
                _failures[self.place] = failure
            raise InputError(failure.message) from error
        finally:
            with _lock:
                self.retire()


def together(place: Path, work: Callable[[], None], what: str, remedy: str) -> None:
    """Run `work`, which fills `place`, once for all who ask meanwhile, unless it lately failed."""
    with _lock:
        failure = _failures.get(place)
        if failure and time.monotonic() < failure.until:
            raise InputError(failure.message)
        if place not in _running:
            _running[place] = Shared(place, work, what, remedy)
        shared = _running[place]
        shared.waiting += 1
    try:
        while not wait([shared.outcome], timeout=0.1).done:
            progress.report(shared.share_done)
    finally:
        with _lock:
            shared.waiting -= 1
    shared.outcome.result()
    progress.report(1.0)


def build_once(destination: Path, make: Callable[[Path], None], what: str, remedy: str) -> None:
    """Have `make(path)` build the file or folder `destination`, unless it is there.

    Of those named `name@revision`, it replaces the other revisions.
    """

    def work() -> None:
        if not destination.exists():
            with staged(destination) as draft:
                make(draft)
                name, at, _ = destination.name.rpartition("@")
                for outdated in destination.parent.glob(f"{glob.escape(name)}@*") if at else ():
                    if outdated != destination:
                        shutil.rmtree(outdated, ignore_errors=True)

    if not destination.exists():
        together(destination, work, what, remedy)
