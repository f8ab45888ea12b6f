"""The store's files, in a folder or at any fsspec URL."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..models.waiting import in_background
from ..runtime.errors import InputError
from ..runtime.settings import settings, variable

# For small requests only. Cloud clients, left alone, retry a silent host for minutes.
ANSWER_SECONDS = 10.0

log = logging.getLogger(__name__)


@contextmanager
def reporting_outages() -> Iterator[None]:
    """Each file system has its own errors, and they quote paths and keys: log, don't show."""
    try:
        yield
    except Exception as error:
        log.warning("The store failed: %r", error)
        raise InputError(
            "The server's store can't be used just now: try again later, or ask whoever runs "
            f"the server to check {variable('store')}."
        ) from error


class Shelf:
    def __init__(self) -> None:
        import fsspec
        from fsspec.implementations.local import LocalFileSystem

        location = settings().store or str(settings().data_dir / "store")
        with reporting_outages():
            self.fs, self.root = fsspec.url_to_fs(location)
        self.is_local = isinstance(self.fs, LocalFileSystem)
        # S3, GCS and Azure: no folders to make, and an upload shows whole or not at all.
        self.is_object_store = self.fs.async_impl

    def path(self, name: str) -> str:
        return f"{self.root.rstrip('/')}/{name}"

    def sizes(self) -> dict[str, int]:
        # Another replica may have written since the last listing.
        self.fs.invalidate_cache()
        with reporting_outages(), suppress(FileNotFoundError):
            found = in_background(lambda: self.fs.ls(self.root, detail=True)).result(ANSWER_SECONDS)
            return {file["name"].rpartition("/")[2]: file["size"] or 0 for file in found}
        return {}

    def read(self, name: str) -> bytes | None:
        with reporting_outages(), suppress(FileNotFoundError):
            return self.fs.cat_file(self.path(name))
        return None

    def read_small(self, name: str) -> bytes | None:
        with reporting_outages(), suppress(FileNotFoundError):
            # With a range given, s3fs doesn't first ask for the size.
            reading = in_background(lambda: self.fs.cat_file(self.path(name), start=0, end=1 << 16))
            return reading.result(ANSWER_SECONDS)
        return None

    def write(self, name: str, data: bytes, draft_name: str) -> None:
        """Atomic: `name` never holds part of `data`."""
        path, draft = self.path(name), self.path(draft_name)
        with reporting_outages():
            if self.is_object_store:
                self.fs.pipe_file(path, data)
            elif self.is_local:
                Path(self.root).mkdir(0o700, parents=True, exist_ok=True)
                Path(draft).touch(0o600)
                with Path(draft).open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                Path(draft).replace(path)
            else:
                self.fs.makedirs(self.root, exist_ok=True)
                self.fs.pipe_file(draft, data)
                self.fs.mv(draft, path)

    def remove(self, *names: str) -> None:
        for name in names:
            with reporting_outages(), suppress(FileNotFoundError):
                self.fs.rm_file(self.path(name))
