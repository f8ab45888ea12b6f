"""The files that were read, joined into one corpus that says where each document came from."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import polars as pl

from ..corpus.documents import Corpus, LeftOut
from .sources import shared_depth, stem_and_extension
from .text import distinct, strings, tidy


class Part(NamedTuple):
    name: str
    content: str | Corpus  # one document, or a table's
    documents: int = 1


def assemble(parts: Sequence[Part], left_out: Sequence[LeftOut]) -> Corpus:
    pieces = []
    # A run of single documents makes one piece: a corpus for each would be slow.
    for is_table, run in groupby(parts, lambda part: isinstance(part.content, Corpus)):
        if is_table:
            pieces += [part.content for part in run if isinstance(part.content, Corpus)]
        else:
            names, texts, _ = zip(*run, strict=True)
            text = pl.select(tidy(pl.lit(strings(texts)))).to_series()
            pieces.append(Corpus(text, strings([stem_and_extension(n)[0] for n in names])))
    joined = Corpus.join(pieces)

    origins: dict[str, list[str | None]] = {}
    if any(folders := _folders([part.name for part in parts])):
        origins["folder"] = folders
    if len(parts) > 1 and any(isinstance(part.content, Corpus) for part in parts):
        origins["file"] = [part.name.rpartition("/")[2] for part in parts]
    part_of = np.repeat(np.arange(len(parts)), [part.documents for part in parts])
    columns = [*joined.fields.values(), *(strings(v).gather(part_of) for v in origins.values())]
    fields = dict(zip(distinct([*joined.fields, *origins]), columns, strict=True))
    return Corpus(joined.text, joined.title, fields, tuple(left_out))


def _folders(names: list[str]) -> list[str | None]:
    """Each file's folders, below those that all share. A zip counts as a folder."""
    paths = [[part.removesuffix(".zip") for part in name.split("/")[:-1]] for name in names]
    shared = shared_depth(paths)
    # pos.zip usually holds a folder pos.
    return ["/".join(folder for folder, _ in groupby(path[shared:])) or None for path in paths]
