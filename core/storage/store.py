"""Entries under unguessable ids, with expiry, a quota and deletion. See docs/store.md."""

import hashlib
import json
import math
import re
import secrets
import threading
import time
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass, fields

from ..models.waiting import in_background
from ..runtime.errors import InputError
from ..runtime.settings import MEGABYTE, settings, variable
from .shelf import Shelf

VERSION = 1
DAY = 24 * 3600
PURGE_EVERY_SECONDS = 3600
ID = re.compile(r"s-[0-9a-f]{32}")
# The times are in the name so that one listing tells what to purge, without reading any record.
DATED_FILE = re.compile(rf"({ID.pattern})\.([0-9]+)\.([0-9]+|never)\.(parquet|tmp)")

UNKNOWN = (
    "This server doesn't have the upload that the link names, which may have expired or been "
    "deleted: ask for a new link, or load it again."
)
DAMAGED = "The server's copy of this upload is damaged: load it again."

_quota_lock = threading.Lock()
_next_purge = 0.0


@dataclass(frozen=True)
class Record:
    version: int
    kind: str
    label: str
    saved: int
    expires: int | None
    data_sha256: str
    delete_key_sha256: str

    def file_name(self, entry_id: str, suffix: str = "parquet") -> str:
        return f"{entry_id}.{self.saved}.{self.expires or 'never'}.{suffix}"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def record_name(entry_id: str) -> str:
    return f"{entry_id}.json"


def is_stored(reference: str) -> bool:
    """Whether it has the form of a stored id. Nothing else ever becomes part of a path."""
    return ID.fullmatch(reference) is not None


def purge(shelf: Shelf) -> None:
    names = shelf.sizes()
    now = time.time()
    for dated in filter(None, map(DATED_FILE.fullmatch, names)):
        entry_id, saved, expires, _ = dated.groups()
        if expires != "never" and int(expires) <= now:
            shelf.remove(record_name(entry_id), dated[0])
        # Within a day, a file with no record may be another replica's save in progress.
        elif record_name(entry_id) not in names and int(saved) + DAY < now:
            shelf.remove(dated[0])


def purge_expired() -> None:
    """Remove expired entries, and whatever interrupted saves have left."""
    purge(Shelf())


def purge_now_and_then() -> None:
    """Lets any visit clear out expired entries, even if nobody saves or opens one again."""
    global _next_purge
    if settings().expiry_days > 0 and time.monotonic() >= _next_purge:
        _next_purge = time.monotonic() + PURGE_EVERY_SECONDS
        in_background(purge_expired)


def check_room(shelf: Shelf, size: int, quota_mb: float) -> None:
    used = sum(bytes_used for name, bytes_used in shelf.sizes().items() if ID.match(name))
    if used + size > quota_mb * MEGABYTE:
        raise InputError(
            f"The server's store has no room for this within its {quota_mb:,g} MB "
            f"({variable('quota_mb')}): load something smaller, delete an earlier upload, "
            "or try again later."
        )


def put(kind: str, label: str, data: bytes) -> tuple[str, str]:
    """The new entry's id, and the key that deletes it."""
    shelf, days, quota_mb = Shelf(), settings().expiry_days, settings().quota_mb
    purge(shelf)
    entry_id, delete_key = f"s-{secrets.token_hex(16)}", secrets.token_urlsafe(16)
    now = time.time()
    expires = math.ceil(now + days * DAY) if 0 < days < math.inf else None
    record = Record(
        VERSION, kind, label, int(now), expires, sha256(data), sha256(delete_key.encode())
    )
    record_data = json.dumps(asdict(record), indent=1).encode()
    draft = record.file_name(entry_id, "tmp")
    with _quota_lock if quota_mb > 0 else nullcontext():
        if quota_mb > 0:
            check_room(shelf, len(data) + len(record_data), quota_mb)
        try:
            shelf.write(record.file_name(entry_id), data, draft)
            # The record comes last: an entry exists once it has one.
            shelf.write(record_name(entry_id), record_data, draft)
        except InputError:
            with suppress(InputError):
                shelf.remove(record_name(entry_id), record.file_name(entry_id), draft)
            raise
    return entry_id, delete_key


def parse_record(data: bytes) -> Record:
    try:
        content = json.loads(data)
        if content["version"] <= VERSION:
            # The types matter: the times become part of a file name.
            values = {f.name: content[f.name] for f in fields(Record)}
            if all(isinstance(values[f.name], f.type) for f in fields(Record)):  # type: ignore[arg-type]
                return Record(**values)
            raise TypeError
    except (ValueError, TypeError, KeyError):
        raise InputError(DAMAGED) from None
    raise InputError("This upload was saved by a newer Lexiscope: update this one to open it.")


def read_record(shelf: Shelf, entry_id: str) -> Record:
    if not is_stored(entry_id) or (data := shelf.read_small(record_name(entry_id))) is None:
        raise InputError(UNKNOWN)
    record = parse_record(data)
    if record.expires is not None and record.expires <= time.time():
        with suppress(InputError):
            shelf.remove(record_name(entry_id), record.file_name(entry_id))
        raise InputError(
            "The upload that this link names has expired: ask for a new link, or load it again."
        )
    return record


def get(entry_id: str, kind: str) -> bytes:
    shelf = Shelf()
    record = read_record(shelf, entry_id)
    if record.kind != kind:
        raise InputError(
            f"This link names {record.kind} where {kind} belong: copy the whole link again."
        )
    data = shelf.read(record.file_name(entry_id))
    if data is None or sha256(data) != record.data_sha256:
        raise InputError(DAMAGED)
    return data


def delete(reference: str, delete_key: str | None) -> None:
    if not is_stored(reference):
        raise InputError("Only stored uploads can be deleted, and this isn't one: just close it.")
    shelf = Shelf()
    record = read_record(shelf, reference)
    given = sha256((delete_key or "").encode(errors="replace"))
    if not secrets.compare_digest(given.encode(), record.delete_key_sha256.encode()):
        raise InputError(
            "That isn't this upload's delete key: use the one given when it was saved."
        )
    shelf.remove(record_name(reference), record.file_name(reference))
