"""Other processes for the parsers that a small file can crash, stall or fill the memory with.

A sheet with one far-away cell makes calamine abort, and pdfium is not thread-safe. Neither can
harm the server from there.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import LifoQueue
from typing import Any, TypeVar

from ..runtime.errors import InputError
from ..runtime.settings import MEGABYTE
from .content import size_of
from .limits import Allowance, LimitError, unpacked_limit

Result = TypeVar("Result")

WORKERS = 2
BASE_SECONDS = 60.0
SECONDS_A_MEGABYTE = 10.0
_BASE_MEMORY = 300 * MEGABYTE
_ONE_THREAD = {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def attempt(reader: Callable[[Any], Result], data: bytes | str) -> Result:
    """Run a reader here. Parsers raise all manner of errors on a damaged file."""
    try:
        return reader(data)
    except (InputError, MemoryError):
        raise
    except RecursionError:
        raise InputError("The file is nested too deeply to read: flatten it.") from None
    except Exception as error:
        raise InputError(
            "The file is damaged, or is not what its extension says: open it and save it again."
        ) from error


class Workers:
    """They start on first use and serve one load, so a folder of PDFs pays for them once."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(WORKERS)
        self._all = [_Worker() for _ in range(WORKERS)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._all:
            self._idle.put(worker)

    def submit(self, reader: Callable[[Any], Result], data: bytes | str) -> Future[Result]:
        return self._threads.submit(self._run, reader, data)

    def _run(self, reader: Callable[[Any], Result], data: bytes | str) -> Result:
        worker = self._idle.get()
        try:
            return worker.run(reader, data)
        finally:
            self._idle.put(worker)

    def stop(self) -> None:
        """Ends the work in hand too, so a cancelled load frees the cores at once."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.dismiss()
        self._threads.shutdown()
        for worker in self._all:
            worker.stop()


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False

    def dismiss(self) -> None:
        self._dismissed = True
        if process := self._process:
            process.kill()

    def run(self, reader: Callable[[Any], Result], data: bytes | str) -> Result:
        process = self._process = self._process or _start()
        if self._dismissed:
            process.kill()
        assert process.stdin and process.stdout
        seconds = BASE_SECONDS + SECONDS_A_MEGABYTE * len(data) / MEGABYTE
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            pickle.dump((reader, data), process.stdin)
            process.stdin.flush()
            reply: Result | InputError = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            if late.is_set():
                raise InputError(
                    f"Reading was stopped after {seconds:.0f} seconds: save the file as plain text."
                ) from None
            raise LimitError(
                f"The file is damaged, or unpacks to more than {unpacked_limit()}: save a smaller "
                "copy and, in a sheet, delete any stray cell far from the table."
            ) from None
        finally:
            timer.cancel()
        if isinstance(reply, InputError):
            raise reply
        return reply

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _start() -> "subprocess.Popen[bytes]":
    # Not multiprocessing: it would run the caller's main script again.
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(_import_path())},
    )


def _import_path() -> list[str]:
    # Streamlit lists the app's folder in sys.path only while a script runs.
    root = Path(sys.modules[__name__.partition(".")[0]].__path__[0]).parent
    # An empty entry is the current folder, where a user's csv.py would pass for Python's.
    return [str(root), *(str(folder) for folder in sys.path if folder)]


def serve() -> None:
    """The worker's side. It ends when its input closes, or when memory runs out."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A library that prints must not garble the replies.
    _cap_memory(_BASE_MEMORY + 2 * Allowance().size)
    while True:
        reader, data = pickle.load(sys.stdin.buffer)
        try:
            reply = attempt(reader, data)
            Allowance().check_size(size_of(reply) - len(data))
        except InputError as error:
            reply = error
        pickle.dump(reply, replies)
        replies.flush()


def _cap_memory(headroom: int) -> None:
    if sys.platform != "linux":
        return
    import resource

    data_pages = int(Path("/proc/self/statm").read_text().split()[5])
    cap = data_pages * resource.getpagesize() + headroom
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # The system's own cap is lower already.
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
