"""Any set of documents, spelled shortly enough to travel in a link."""

import base64
import zlib
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ..runtime.errors import InputError
from .documents import Corpus


def spell_selection(corpus: Corpus, positions: Sequence[int] | np.ndarray) -> str:
    """One bit for each document of the whole, so that it means the same under any filter."""
    chosen = np.zeros(len(corpus.whole), dtype=bool)
    chosen[corpus.rows_in_whole[np.asarray(positions, dtype=np.int64)]] = True
    packed = base64.urlsafe_b64encode(zlib.compress(np.packbits(chosen).tobytes(), 9))
    return f"{len(chosen)}-{packed.decode().rstrip('=')}"


def read_selection(corpus: Corpus, selection: str) -> np.ndarray:
    """Whether each document of the whole is in the selection."""
    count, (stated, _, packed) = len(corpus.whole), selection.partition("-")
    with suppress(ValueError, zlib.error):
        unpacker = zlib.decompressobj()
        bits = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), count // 8 + 2)
        if unpacker.eof and stated == str(count):
            return np.unpackbits(np.frombuffer(bits, np.uint8), count=count).astype(bool)
    raise InputError("This selection is damaged, or was made among other documents: remove it.")


def selected(corpus: Corpus, selection: str) -> Corpus:
    """The documents that a link's `selection` names."""
    kept = np.flatnonzero(read_selection(corpus, selection)[corpus.rows_in_whole])
    if not len(kept):
        raise InputError("No selected document passes the other filters: remove one of them.")
    return corpus.take(kept)
