"""The one pass over a corpus's characters: cut at white space, and number the distinct chunks.

Tokenisers then run on the distinct chunks only, which are a few percent of the text.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from ..runtime.arrays import even_batches, in_threads, offsets_of


@dataclass(frozen=True, eq=False)
class Numbered:
    """Row r holds the strings `distinct[ids[offsets[r]:offsets[r + 1]]]`."""

    ids: np.ndarray
    offsets: np.ndarray
    distinct: pl.Series

    def row(self, row: int) -> np.ndarray:
        return self.ids[self.offsets[row] : self.offsets[row + 1]]

    def take(self, rows: np.ndarray) -> "Numbered":
        return Numbered(*take_rows(self.ids, self.offsets, rows), self.distinct)


def take_rows(
    ids: np.ndarray, offsets: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The ids and offsets of these rows alone."""
    lists = pa.LargeListArray.from_arrays(offsets, ids).take(rows)
    return lists.values.to_numpy(), lists.offsets.to_numpy()


def number(lists: pa.Array) -> Numbered:
    encoded = pc.dictionary_encode(lists.flatten())
    offsets = offsets_of(lists.value_lengths().to_numpy())
    return Numbered(encoded.indices.to_numpy(), offsets, pl.Series(encoded.dictionary))


def plain_arrow(series: pl.Series) -> pa.Array:
    return series.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())


def chunk_starts(data: bytes | pa.Buffer, documents: np.ndarray | int = 0) -> np.ndarray:
    """The byte at which each chunk starts, and then the end. A chunk keeps the white space after it."""
    codes = np.frombuffer(data, dtype=np.uint8)
    space = codes - np.uint8(9) < 5
    space |= codes == 32
    starts = np.ones(len(codes) + 1, dtype=bool)
    np.greater(space[:-1], space[1:], out=starts[1:-1])
    starts[documents] = True
    return np.flatnonzero(starts)


def _cut(text: pl.Series) -> Numbered:
    array = plain_arrow(text)
    _, edges, data = array.buffers()
    documents = np.frombuffer(edges, np.int64)[array.offset : array.offset + len(array) + 1]
    data, documents = data[documents[0] : documents[-1]], documents - documents[0]
    starts = chunk_starts(data, documents)
    # The chunks are the same bytes with other offsets, so nothing is copied.
    chunks = pa.LargeStringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), data)
    encoded = pc.dictionary_encode(chunks)
    distinct = pl.Series(pc.ascii_rtrim_whitespace(encoded.dictionary))
    return Numbered(encoded.indices.to_numpy(), np.searchsorted(starts, documents), distinct)


def cut_into_chunks(text: pl.Series) -> Numbered:
    """Each batch numbers its own chunks: reading a few twice is quicker than merging them."""
    sizes = offsets_of(text.str.len_bytes().to_numpy())
    batches = even_batches(sizes, smallest=100_000, largest=24_000_000)
    parts = in_threads(_cut, (text[rows] for rows in batches))
    offsets = offsets_of(np.concatenate([np.diff(part.offsets) for part in parts]))
    ids, numbered = np.empty(offsets[-1], dtype=np.int32), 0
    for rows, part in zip(batches, parts, strict=True):
        np.add(part.ids, numbered, out=ids[offsets[rows.start] : offsets[rows.stop]])
        numbered += len(part.distinct)
    return Numbered(ids, offsets, pl.concat([part.distinct for part in parts]))


def expand(chunks: Numbered, words: Numbered) -> Numbered:
    """Put each chunk's words in its place. `words` has a row for each distinct chunk."""
    lookup = pa.LargeListArray.from_arrays(words.offsets, words.ids)

    def expand_rows(rows: slice) -> tuple[np.ndarray, np.ndarray]:
        edges = chunks.offsets[rows.start : rows.stop + 1]
        found = lookup.take(chunks.ids[edges[0] : edges[-1]])
        return found.values.to_numpy(), np.diff(found.offsets.to_numpy()[edges - edges[0]])

    batches = even_batches(chunks.offsets, smallest=100_000, largest=400_000)
    ids, lengths = zip(*in_threads(expand_rows, batches), strict=True)
    return Numbered(np.concatenate(ids), offsets_of(np.concatenate(lengths)), words.distinct)
