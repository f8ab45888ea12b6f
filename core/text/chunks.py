"""The one pass over a corpus's characters: cut at white space, and number the distinct chunks.

Tokenisers then run on the distinct chunks only, which are a few percent of the text.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import even_batches, in_threads, offsets_of


class Numbered(NamedTuple):
    """Row r holds the strings `distinct[ids[offsets[r]:offsets[r + 1]]]`."""

    ids: np.ndarray
    offsets: np.ndarray
    distinct: pl.Series

    def row(self, row: int) -> np.ndarray:
        return self.ids[self.offsets[row] : self.offsets[row + 1]]


def number(lists: pa.Array) -> Numbered:
    encoded = pc.dictionary_encode(lists.flatten())
    offsets = offsets_of(lists.value_lengths().to_numpy())
    return Numbered(encoded.indices.to_numpy(), offsets, pl.Series(encoded.dictionary))


def plain_arrow(series: pl.Series) -> pa.Array:
    return series.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())


def cut_into_chunks(text: pl.Series) -> Numbered:
    def cut(rows: slice) -> Numbered:
        return number(pc.ascii_split_whitespace(plain_arrow(text[rows])))

    sizes = offsets_of(text.str.len_bytes().to_numpy())
    parts = in_threads(cut, even_batches(sizes, smallest=100_000, largest=16_000_000))
    merged = pc.dictionary_encode(plain_arrow(pl.concat([part.distinct for part in parts])))
    starts = offsets_of(np.array([len(part.distinct) for part in parts]))
    renumber = merged.indices.to_numpy()
    ids = in_threads(lambda i: renumber[starts[i] :].take(parts[i].ids), range(len(parts)))
    lengths = np.concatenate([np.diff(part.offsets) for part in parts])
    return Numbered(np.concatenate(ids), offsets_of(lengths), pl.Series(merged.dictionary))


def expand(chunks: Numbered, words: Numbered) -> Numbered:
    """Put each chunk's words in its place. `words` has a row for each distinct chunk."""
    lookup = pa.LargeListArray.from_arrays(words.offsets, words.ids)

    def expand_rows(rows: slice) -> tuple[np.ndarray, np.ndarray]:
        edges = chunks.offsets[rows.start : rows.stop + 1]
        found = lookup.take(chunks.ids[edges[0] : edges[-1]])
        return found.values.to_numpy(), np.diff(found.offsets.to_numpy()[edges - edges[0]])

    batches = even_batches(chunks.offsets, smallest=100_000, largest=2_000_000)
    ids, lengths = zip(*in_threads(expand_rows, batches), strict=True)
    return Numbered(np.concatenate(ids), offsets_of(np.concatenate(lengths)), words.distinct)


def chunk_starts(data: bytes) -> np.ndarray:
    """The byte at which each of a document's chunks starts, and then its length."""
    codes = np.frombuffer(data, dtype=np.uint8)
    space = (codes == 32) | (codes - np.uint8(9) < 5)
    # White space at either end leaves an empty chunk there, as in `cut_into_chunks`.
    after_space = np.flatnonzero(space & ~np.append(space[1:], False)) + 1
    return np.concatenate([[0], after_space, [len(data)]])
