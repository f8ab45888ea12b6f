"""More texts after those that are loaded, each known by the load that it came from."""

from dataclasses import replace

import polars as pl

from ..corpus.documents import Corpus
from .text import distinct

LOAD = "load"


def next_number(loaded: Corpus) -> int:
    """For the next "Document 7". Removing documents leaves gaps, so their count won't do."""
    numbers = loaded.title.str.extract(r"^Document (\d{1,9})(?:,|$)").cast(pl.Int64)
    return int(numbers.fill_null(0).to_numpy().max(initial=len(loaded))) + 1


def add_texts(
    loaded: Corpus, more: Corpus, name: str = "Added", first_name: str = "First"
) -> Corpus:
    """Both, with `name` in the column `load`. `first_name` is for texts that have none there yet."""
    theirs = {heading for sheet in loaded.sheets for heading in sheet.headings}
    column = distinct([*theirs, *(set(more.fields) - theirs), LOAD])[-1]
    ours = distinct([*theirs, LOAD])[-1]
    fields = dict(loaded.fields)
    earlier = fields.pop(ours, loaded.title.clear(len(loaded))).fill_null(first_name)
    name = distinct([*earlier.unique(), name])[-1]
    # A second table has its own "Row 1", and a file may be added twice.
    repeats = more.title.is_in(loaded.title.implode())
    titles = (more.title + f" ({earlier.n_unique() + 1})").zip_with(repeats, more.title)
    while (repeats := titles.is_in(loaded.title.implode())).any():
        titles = (titles + "′").zip_with(repeats, titles)
    both = Corpus.join([replace(loaded, fields=fields), replace(more, title=titles)])
    return replace(both, fields={**both.fields, column: earlier.extend_constant(name, len(more))})
