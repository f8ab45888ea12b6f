"""A download as a file to read: it follows redirects, resumes after a cut, and has a size limit."""

import io
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from ..runtime.settings import MEGABYTE, settings, variable
from .waiting import in_background

if TYPE_CHECKING:
    from requests import Response

# For each host on the way, since a redirect shows that the one before is alive.
ANSWER_SECONDS = 10.0
STALL_SECONDS = 30.0
MOST_REDIRECTS = 10
MOST_FRUITLESS_RETRIES = 2


class DownloadError(Exception):
    """Why a download failed, as a clause that names no address or path."""


def answer(url: str, start: int) -> "Response":
    import requests

    # Offsets count the file's own bytes, so the host must not compress it again.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    for _ in range(MOST_REDIRECTS):
        asking = in_background(
            requests.get,
            url,
            headers=headers,
            stream=True,
            allow_redirects=False,
            timeout=(ANSWER_SECONDS, STALL_SECONDS),
        )
        try:
            # Socket time-outs miss DNS, and start again for each of a host's addresses.
            response = asking.result(ANSWER_SECONDS)
        except Exception as error:
            asking.add_done_callback(
                lambda late: None if late.exception() else late.result().close()
            )
            raise DownloadError("the host can't be reached") from error
        if response.ok and not response.is_redirect:
            return response
        response.close()
        if not response.ok:
            raise DownloadError(f"the host answered with error {response.status_code}")
        url = urljoin(url, response.headers["Location"])
    raise DownloadError("the host redirects in a circle")


class Body(io.RawIOBase):
    response: "Response | None" = None

    def __init__(self, url: str) -> None:
        self.url, self.received = url, 0
        self.limit = settings().max_download_mb
        self.response = answer(url, 0)
        self.size = int(self.response.headers.get("Content-Length", 0))
        self.edition = self.response.headers.get("ETag")

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        if self.response is not None:
            self.response.close()
        super().close()

    def resume(self) -> "Response":
        response = answer(self.url, self.received)
        rest = response.headers.get("Content-Range", "").startswith(f"bytes {self.received}-")
        if (self.received and not rest) or response.headers.get("ETag") != self.edition:
            response.close()
            raise DownloadError("the connection broke off")
        return response

    def next_bytes(self, most: int) -> bytes:
        from urllib3.exceptions import HTTPError

        for _ in range(1 + MOST_FRUITLESS_RETRIES):
            if self.response is None:
                self.response = self.resume()
            try:
                # Unlike `read`, this loses nothing that arrived before a cut.
                return self.response.raw.read1(most, decode_content=True)
            except (HTTPError, OSError) as error:
                self.response.close()
                self.response, cause = None, error
        raise DownloadError("the connection broke off") from cause

    def readinto(self, buffer: Any) -> int:
        data = self.next_bytes(len(buffer))
        self.received += len(data)
        if self.received > self.limit * MEGABYTE:
            raise DownloadError(
                f"the file is over the limit of {self.limit:,g} MB ({variable('max_download_mb')})"
            )
        buffer[: len(data)] = data
        return len(data)
