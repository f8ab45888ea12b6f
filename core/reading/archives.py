"""Zips, unpacked in memory and measured by what comes out, whatever their headers claim."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial

from ..runtime.errors import InputError
from .limits import Allowance
from .sources import Source, is_clutter, plain_name

_CHUNK = 1 << 20
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# What zip tools write names in without saying so: UTF-8 on a Mac, else the system's code page.
_NAME_ENCODINGS = [
    "utf-8",
    "cp437",
    "cp850",
    "cp852",
    "cp866",
    "cp932",
    "gb18030",
    "big5hkscs",
    "cp949",
    "cp1252",
]
_DIRECTORY_ENTRY = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


def members(name: str, data: bytes, allowance: Allowance) -> list[Source]:
    archive, entries = _open(data, allowance)
    allowance.spend_entries(sum(not is_clutter(entry.filename) for entry in entries))
    return [
        Source(f"{name}/{own}", entry.file_size, partial(_unpack, archive, entry, allowance))
        for entry, own in zip(entries, _names(entries), strict=True)
    ]


def measure_package(data: bytes, allowance: Allowance) -> int:
    """Spend the unpacked size of a format that is a zip inside, before its parser sees it."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return 0
    archive, entries = _open(data, allowance)
    Allowance().check_entries(len(entries))
    return sum(len(chunk) for entry in entries for chunk in _chunks(archive, entry, allowance))


class _CountingFile(io.BytesIO):
    """Stops zipfile before it makes an object of each of millions of directory entries."""

    listing = True

    def read(self, size: int | None = -1, /) -> bytes:
        chunk = super().read(size)
        if self.listing:
            # Folders and a Mac's shadow files are listed too, and don't count.
            Allowance().check_entries(chunk.count(_DIRECTORY_ENTRY) // 5)
        return chunk


def _open(data: bytes, allowance: Allowance) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    file = _CountingFile(data)
    try:
        archive = zipfile.ZipFile(file)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("The file is damaged, or is not a zip: pack it again.") from None
    file.listing = False
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    allowance.check_size(sum(entry.file_size for entry in entries))
    return archive, entries


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    import chardet

    unmarked = {
        entry: entry.filename.encode("cp437", "replace")
        for entry in entries
        if not (entry.flag_bits & _UTF8_NAME or entry.filename.isascii())
    }
    guess = chardet.detect(b"\n".join(unmarked.values()), include_encodings=_NAME_ENCODINGS)
    encoding = guess["encoding"] or "cp437"
    return [
        plain_name(unmarked[e].decode(encoding, "replace") if e in unmarked else e.filename)
        for e in entries
    ]


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: Allowance) -> bytes:
    return b"".join(_chunks(archive, entry, allowance))


def _chunks(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: Allowance
) -> Iterator[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("The file is protected by a password: zip it again without one.")
    # zipfile can't bound what one read of the other methods unpacks.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The file is packed by an unusual method: zip it again with Deflate.")
    # zipfile would stop at the claimed size, and hide the real one.
    entry.file_size = allowance.size + _CHUNK
    try:
        with archive.open(entry) as stream:
            while chunk := stream.read(_CHUNK):
                allowance.spend_size(len(chunk))
                yield chunk
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("The packed data is damaged: save or zip the file again.") from None
