"""Downloads that are bounded in time and size, shared between callers, and all or nothing."""

import io
import logging
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..runtime.errors import InputError
from ..runtime.settings import MEGABYTE, settings, variable

Progress = Callable[[float], None]
T = TypeVar("T")

ANSWER_SECONDS = 5.0
STALL_SECONDS = 20.0
REMEMBER_SECONDS = 600.0
ABANDONED_SECONDS = 24 * 3600
STAGING_PREFIX = ".partial-"

log = logging.getLogger(__name__)


class DownloadError(Exception):
    """Why a download failed, as a clause that names no address or path."""


def in_background(work: Callable[[], T]) -> Future[T]:
    """Like an executor's `submit`, except that a stuck call never holds up Python's exit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def first_answer(ask: Callable[[], T]) -> T:
    """One deadline for all of it: socket time-outs miss DNS, and restart for each address."""
    try:
        return in_background(ask).result(ANSWER_SECONDS)
    except DownloadError:
        raise
    except Exception as error:
        raise DownloadError("the host can't be reached") from error


def check_download_size(megabytes: float, what: str) -> None:
    limit = settings().max_download_mb
    if megabytes > limit:
        raise InputError(
            f"Downloading {what} takes {megabytes:,.0f} MB, over the limit of {limit:,g} MB: "
            f"choose something smaller, or raise {variable('max_download_mb')}."
        )


class Body(io.RawIOBase):
    """A response as a file, which ends in an error at the operator's limit."""

    def __init__(self, url: str) -> None:
        import requests

        self.response = requests.get(url, stream=True, timeout=(ANSWER_SECONDS, STALL_SECONDS))
        if not self.response.ok:
            self.response.close()
            raise DownloadError(f"the host answered with error {self.response.status_code}")
        self.size = int(self.response.headers.get("Content-Length", 0))
        self.received = 0
        self.limit = settings().max_download_mb
        # Headers alone don't show that a host is alive.
        self.first_byte = self.response.raw.read(1, decode_content=True)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self.first_byte or self.response.raw.read(len(buffer), decode_content=True)
        except Exception as error:
            raise DownloadError("the connection broke off") from error
        self.first_byte = b""
        self.received += len(data)
        if self.received > self.limit * MEGABYTE:
            raise DownloadError(
                f"the file is over the limit of {self.limit:,g} MB ({variable('max_download_mb')})"
            )
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def open_url(url: str) -> Iterator[Body]:
    body = first_answer(lambda: Body(url))
    with body.response:
        yield body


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


class Job:
    def __init__(self, work: Callable[[Progress], None]) -> None:
        self.share_done = 0.0
        self.outcome = in_background(lambda: work(self.report))

    def report(self, share: float) -> None:
        self.share_done = min(share, 1.0)

    def follow(self, progress: Progress | None) -> None:
        while not wait([self.outcome], timeout=0.1).done:
            if progress:
                progress(self.share_done)
        self.outcome.result()


class Failure(NamedTuple):
    message: str
    until: float


_lock = threading.Lock()
_jobs: dict[Path, Job] = {}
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


def make_once(
    destination: Path,
    make: Callable[[Path, Progress], None],
    what: str,
    remedy: str,
    progress: Progress | None = None,
) -> None:
    """Have `make(path, report)` build `destination`, unless it is there or has lately failed.

    The work has its own thread, so a visitor who clicks away doesn't cancel it for the others.
    `progress` is called in the caller's thread.
    """

    def work(report: Progress) -> None:
        try:
            with staged(destination) as draft:
                make(draft, report)
        except (InputError, DownloadError, OSError) as error:
            log.warning("Couldn't get %s: %r", what, error.__cause__ or error)
            with _lock:
                _failures[destination] = failure = Failure(
                    explain(error, what, remedy), time.monotonic() + REMEMBER_SECONDS
                )
            raise InputError(failure.message) from error
        finally:
            with _lock:
                del _jobs[destination]

    with _lock:
        if destination.exists():
            return
        failure = _failures.get(destination)
        if failure and time.monotonic() < failure.until:
            raise InputError(failure.message)
        if destination not in _jobs:
            _jobs[destination] = Job(work)
        job = _jobs[destination]
    job.follow(progress)
    if progress:
        progress(1.0)
