"""One file on its way through its reader, in this process or in the workers."""

from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from ..runtime import progress
from . import archives
from .aside import Keep
from .content import Content, size_of
from .formats import Format
from .isolation import WORKERS, Workers, attempt
from .limits import Allowance

_POLL_SECONDS = 0.2
_LEAST_SHARE = 100_000  # bytes
_MOST_SHARES = 8
# Each share is sent the whole file.
_MOST_SENT = 300_000_000


class Parsing:
    """Workers start on the file at once, while earlier files are still being read."""

    def __init__(
        self, kind: Format, data: bytes | str, keep: Keep, workers: Workers, allowance: Allowance
    ) -> None:
        self._kind, self._data, self._keep, self._allowance = kind, data, keep, allowance
        self._shares: list[Future[Any]] = []
        self._counted = len(data)
        if isinstance(data, bytes):
            self._counted = archives.measure_package(data, allowance) or len(data)
        if kind.join:
            most = max(WORKERS, min(_MOST_SHARES, _MOST_SENT // len(data)))
            count = min(len(data) // _LEAST_SHARE + 1, most)
            readers = [partial(kind.read, share=share, shares=count) for share in range(count)]
            self._shares = [workers.submit(reader, data) for reader in readers]
        elif kind.isolated:
            self._shares = [workers.submit(partial(kind.read, keep=keep), data)]

    def content(self) -> Content:
        if not self._shares:
            return attempt(partial(self._kind.read, keep=self._keep), self._data)
        try:
            for done, share in enumerate(self._shares):
                while wait([share], _POLL_SECONDS).not_done:
                    progress.report(done / len(self._shares))
                share.result()
        finally:
            for share in self._shares:
                share.cancel()
        results = [share.result() for share in self._shares]
        self._allowance.spend_size(max(0, sum(map(size_of, results)) - self._counted))
        return self._kind.join(results, self._keep) if self._kind.join else results[0]
