"""Bytes to text, and text to strings that are safe to keep."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence

import polars as pl

from ..runtime.errors import InputError

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, with "\\n" line ends."""
    import chardet

    encoding = chardet.detect(
        data, max_bytes=sys.maxsize, prefer_superset=True, exclude_encodings=["mac-latin2"]
    )["encoding"]
    if encoding is None:
        raise InputError("The file holds binary data, not text: save it as UTF-8 text.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line:,} is not valid {encoding}, as the rest is: save the file again as UTF-8."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encodable(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", text)


def strings(values: Sequence[str | None]) -> pl.Series:
    try:
        return pl.Series(values, dtype=pl.String)
    except UnicodeEncodeError:
        return pl.Series([value and encodable(value) for value in values], dtype=pl.String)


def tidy(text: pl.Expr) -> pl.Expr:
    """One kind of line end, no NULs or byte-order marks, and no white space at either end."""
    return text.str.replace_many(
        ["\r\n", "\r", "\0", "\ufeff"], ["\n", "\n", " ", ""], leftmost=True
    ).str.strip_chars()


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with " (2)", " (3)" and so on after those that repeat."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for name in names:
        unused = name
        while unused in taken:
            repeats[name] += 1
            unused = f"{name} ({repeats[name] + 1})"
        taken[unused] = None
    return list(taken)
