"""The files that were read, joined into one corpus that says where each document came from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
import polars as pl

from ..corpus.documents import Corpus, LeftOut
from ..runtime.errors import InputError
from .outline import take_outline
from .sources import shared_depth, stem_and_extension
from .text import distinct, encodable, strings


class Part(NamedTuple):
    name: str
    content: bytes | Corpus  # one document, in UTF-8 since that is smallest, or a table's
    documents: int = 1
    outline: str | None = None


def single(name: str, marked: str) -> Part:
    text = marked.replace("\0", " ").replace("\ufeff", "").strip()
    text, outline = take_outline(text)
    if not text:
        raise InputError("The file holds no text.")
    try:
        return Part(name, text.encode(), 1, outline)
    except UnicodeEncodeError:
        return Part(name, encodable(text).encode(), 1, outline)


def assemble(parts: Sequence[Part], left_out: Sequence[LeftOut]) -> Corpus:
    pieces = []
    # A run of single documents makes one piece: a corpus for each would be slow.
    for is_table, run in groupby(parts, lambda part: isinstance(part.content, Corpus)):
        if is_table:
            pieces += [part.content for part in run if isinstance(part.content, Corpus)]
        else:
            names, texts, _, outlines = zip(*run, strict=True)
            text = pl.Series(texts, dtype=pl.Binary).cast(pl.String)
            titles = strings([stem_and_extension(name)[0] for name in names])
            pieces.append(
                Corpus(text, titles, outline=strings(outlines) if any(outlines) else None)
            )
    joined = Corpus.join(pieces)

    origins: dict[str, list[str | None]] = {}
    if any(folders := _folders([part.name for part in parts])):
        origins["folder"] = folders
    if len(parts) > 1 and any(isinstance(part.content, Corpus) for part in parts):
        origins["file"] = [part.name.rpartition("/")[2] for part in parts]
    part_of = np.repeat(np.arange(len(parts)), [part.documents for part in parts])
    columns = [*joined.fields.values(), *(strings(v).gather(part_of) for v in origins.values())]
    fields = dict(zip(distinct([*joined.fields, *origins]), columns, strict=True))
    return replace(joined, fields=fields, left_out=tuple(left_out))


def _folders(names: list[str]) -> list[str | None]:
    """Each file's folders, below those that all share. A zip counts as a folder."""
    paths = [[part.removesuffix(".zip") for part in name.split("/")[:-1]] for name in names]
    shared = shared_depth(paths)
    # pos.zip usually holds a folder pos.
    return ["/".join(folder for folder, _ in groupby(path[shared:])) or None for path in paths]
