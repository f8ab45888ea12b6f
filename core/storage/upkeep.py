"""Expiry and the quota. Only a sweep lists the whole store, and it does so in the background."""

import re
import secrets
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress

from ..models.waiting import in_background
from ..runtime import results
from ..runtime.errors import InputError
from ..runtime.settings import MEGABYTE, settings, variable
from .records import DATED_FILE, DAY, ID, MEMBER, changes_folder, record_name
from .shelf import Shelf

SWEEP_EVERY_SECONDS = 3600
WAIT_FOR_SWEEP_SECONDS = 10.0
LONGEST_LEDGER = 500
NANOSECONDS = 10**9

# The ledger holds a sweep's total, and a line for each save or deletion since. Lines are names.
LEDGER = "usage"
LINE = re.compile(r"([0-9]+)\.(total|[0-9a-f]+)\.(-?[0-9]+)")

_quota_lock = threading.Lock()
_sweep_lock = threading.Lock()
_sweeps: dict[str, tuple[float, Future[None]]] = {}


def remove_entry(shelf: Shelf, entry_id: str, data_name: str, *, labels: bool) -> None:
    shelf.remove(record_name(entry_id), data_name)
    if labels:
        shelf.remove_folder(changes_folder(entry_id))
    results.forget(entry_id)


def dead_members(members: dict[str, int], alive: set[str], now: float) -> Iterator[re.Match[str]]:
    """Those whose entry has gone, and labels whose texts have."""
    found = list(filter(None, map(MEMBER.fullmatch, members)))
    # A member is written just before its entry, so a young one may be a save in progress.
    young = {member[3] for member in found if int(member[2]) / NANOSECONDS + DAY > now}
    with_texts = alive | {m[1] for m in found if m[4] == "texts" and m[3] in alive}
    for member in found:
        if member[3] not in alive:
            if member[3] not in young:
                yield member
        elif member[4] == "labels" and member[1] not in with_texts:
            yield member


def sweep(shelf: Shelf) -> None:
    now, started = time.time(), time.time_ns()
    # Each listing precedes that of the files it depends on, so a save meanwhile seems whole.
    ledger, changes = shelf.sizes(LEDGER), shelf.sizes_below("labels")
    files = {name: size for name, size in shelf.sizes().items() if ID.match(name)}
    members = shelf.sizes_below("uploads")
    data_names = {}
    for dated in filter(None, map(DATED_FILE.fullmatch, list(files))):
        entry_id, saved, expires, suffix = dated.groups()
        if expires != "never" and int(expires) <= now:
            remove_entry(shelf, entry_id, dated[0], labels=False)
            del files[dated[0]]
            files.pop(record_name(entry_id), None)
        # Within a day, a file with no record may be another replica's save in progress.
        elif record_name(entry_id) not in files and int(saved) + DAY < now:
            shelf.remove(dated[0])
            del files[dated[0]]
        elif suffix == "parquet":
            data_names[entry_id] = dated[0]

    alive = {entry_id for entry_id in data_names if record_name(entry_id) in files}
    emptied = {name.rpartition("/")[0] for name in members}
    for member in list(dead_members(members, alive, now)):
        if (entry_id := member[3]) in alive:
            remove_entry(shelf, entry_id, data_names[entry_id], labels=False)
            alive.remove(entry_id)
            del files[record_name(entry_id)], files[data_names[entry_id]]
        shelf.remove(member[0])
        del members[member[0]]
    for folder in emptied - {name.rpartition("/")[0] for name in members}:
        shelf.remove_if_empty(folder)
    for name, size in changes.items():
        folder = name.rpartition("/")[0]
        if (entry_id := folder.removeprefix("labels/")) in alive:
            files[name] = size
        elif ID.fullmatch(entry_id):
            shelf.remove_folder(folder)

    if settings().quota_mb > 0:
        shelf.write(f"{LEDGER}/{started}.total.{sum(files.values())}")
    shelf.remove(*(f"{LEDGER}/{name}" for name in ledger if LINE.fullmatch(name)))


def purge_expired() -> None:
    """Remove expired entries, and whatever interrupted saves have left."""
    sweep(Shelf())


def sweep_in_background(shelf: Shelf, unless_within: float = 0) -> Future[None]:
    with _sweep_lock:
        started, last = _sweeps.get(shelf.root, (0.0, None))
        if last is None or (last.done() and time.monotonic() >= started + unless_within):
            last = in_background(sweep, shelf)
            _sweeps[shelf.root] = time.monotonic(), last
        return last


def sweep_now_and_then() -> None:
    """Lets any visit clear out expired entries, even if nobody saves or opens one again."""
    if settings().expiry_days > 0:
        with suppress(InputError):
            sweep_in_background(Shelf(), SWEEP_EVERY_SECONDS)


def enter_in_ledger(shelf: Shelf, size: int) -> None:
    if settings().quota_mb > 0:
        shelf.write(f"{LEDGER}/{time.time_ns()}.{secrets.token_hex(4)}.{size}")


def bytes_used(shelf: Shelf) -> tuple[int, float | None]:
    """By all replicas, and how many seconds old the last count is."""
    lines = list(filter(None, map(LINE.fullmatch, shelf.names(LEDGER))))
    if len(lines) > LONGEST_LEDGER:
        sweep_in_background(shelf)
    since = sum(int(line[3]) for line in lines if line[2] != "total")
    totals = [(int(line[1]), int(line[3])) for line in lines if line[2] == "total"]
    if not totals:
        return since, None
    counted, total = max(totals)
    return total + since, time.time() - counted / NANOSECONDS


@contextmanager
def room_for(shelf: Shelf, size: int) -> Iterator[None]:
    """Around a save, which is refused if it would pass the quota."""
    quota_mb = settings().quota_mb
    if quota_mb <= 0:
        yield
        return
    with _quota_lock:
        used, age = bytes_used(shelf)
        if age is None or age > SWEEP_EVERY_SECONDS or used + size > quota_mb * MEGABYTE:
            # Entries may have expired since. A long count helps the next save instead.
            wait([sweep_in_background(shelf)], WAIT_FOR_SWEEP_SECONDS)
            used, _ = bytes_used(shelf)
        if used + size > quota_mb * MEGABYTE:
            raise InputError(
                f"The server's store has no room for this within its {quota_mb:,g} MB "
                f"({variable('quota_mb')}): load something smaller, delete an earlier upload, "
                "or try again later."
            )
        yield
        enter_in_ledger(shelf, size)
