"""Files by name, wherever they come from. A name is only a label: it is never opened."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ..runtime.errors import InputError
from .text import distinct, encodable

_CLUTTER = re.compile(
    r"(^|/)(__MACOSX|\.DS_Store|\.git|Thumbs\.db|desktop\.ini|(\._|~\$|\.~lock\.)[^/]*)(/|$)"
)
_DIGITS = re.compile(r"([0-9]{1,100})")


class Source(NamedTuple):
    name: str
    size: int
    load: Callable[[], bytes]


def plain_name(name: str) -> str:
    parts = encodable(name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "untitled"


def is_clutter(name: str) -> bool:
    """Whether an operating system or an editor made this file, and not the user."""
    return bool(_CLUTTER.search(name))


def stem_and_extension(name: str) -> tuple[str, str]:
    file = name.rpartition("/")[2]
    stem, _, extension = file.rpartition(".")
    # "Mr. Smith" and "report.2024" have no extension.
    if stem and extension.isalnum() and not extension.isdigit():
        return stem, extension.lower()
    return file, ""


def in_natural_order(sources: Sequence[Source]) -> list[Source]:
    """Sorted by name, with 2 before 10."""

    def key(source: Source) -> list[list[str | int]]:
        return [
            [int(run) if place % 2 else run for place, run in enumerate(_DIGITS.split(part))]
            for part in re.split("[/.]", source.name.casefold())
        ]

    return sorted(sources, key=lambda source: (key(source), source.name))


def named_apart(sources: Sequence[Source]) -> Iterator[Source]:
    """Files of one name get a count, before the extension that picks their reader."""
    for source, counted in zip(sources, distinct(s.name for s in sources), strict=True):
        name, extension = source.name, stem_and_extension(source.name)[1]
        cut = len(name) - len(extension) - bool(extension)
        yield source._replace(name=name[:cut] + counted[len(name) :] + name[cut:])


def shared_depth(paths: Sequence[Sequence[str]]) -> int:
    """How many folders all the paths start with."""
    levels = zip(*paths, strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def uploaded(name: str, data: bytes) -> Source:
    return Source(plain_name(name), len(data), lambda: data)


def on_disk(paths: Sequence[str | Path]) -> list[Source]:
    """The files at or under the paths, named from the folder that holds them all."""
    roots = [Path(os.path.normpath(Path(path).expanduser().absolute())) for path in paths]
    for given, root in zip(paths, roots, strict=True):
        if not str(given) or not os.path.lexists(root):
            raise InputError(f"There is no file or folder “{given}”: check the path.")
    shared = shared_depth([root.parent.parts for root in roots])
    return [
        Source(plain_name("/".join(file.parts[shared:])), size, partial(_load, file))
        for root in dict.fromkeys(roots)
        for file, size in _walk(root)
    ]


def _walk(path: Path) -> Iterator[tuple[Path, int]]:
    try:
        if not path.is_dir():
            yield path, path.stat().st_size
            return
        for child in path.iterdir():
            if child.is_symlink() and child.is_dir():
                yield child, 0
            elif not is_clutter(child.name):
                yield from _walk(child)
    except OSError:
        # Loading it fails in turn, which reports the reason.
        yield path, 0


def _load(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError("It is a link, a locked folder or a device: give the file itself.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"The file can't be opened: {error.strerror}.") from None
