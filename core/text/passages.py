"""From token positions back to the original text, for only the stretch that is shown.

A position counts a document's written words from 0, stop words included.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ..runtime.arrays import look_up, offsets_of, rows_of
from .chunks import chunk_starts
from .tokens import Tokens

_LONGEST_PIECE = 2000


class Piece(NamedTuple):
    """A word as written, or (position -1) what stands between two words."""

    text: str
    position: int = -1


class Original:
    """One document's text, and where its words are."""

    def __init__(self, tokens: Tokens, document: int) -> None:
        self._scan = tokens.scan
        self._lowered = tokens.analyzer.lowers_first
        self._data: bytes = tokens.corpus.text[int(document)].encode()
        self._starts = chunk_starts(self._data)
        self._chunks = self._scan.chunks.row(document)
        edges = self._scan.chunk_words.offsets
        self._first_word = offsets_of(
            look_up(edges[1:], self._chunks) - look_up(edges, self._chunks)
        )
        self.length = int(self._first_word[-1])

    def _spans(self, first: int, last: int) -> list[tuple[int, int]]:
        if first >= last:
            return []
        low, high = rows_of(self._first_word, np.array([first, last - 1])).tolist()
        rows = [self._scan.chunk_words.row(chunk) for chunk in self._chunks[low : high + 1]]
        words = iter(self._scan.chunk_words.distinct.gather(np.concatenate(rows)).to_list())
        spans = []
        starts = self._starts[low : high + 2].tolist()
        for row, start, end in zip(rows, starts, starts[1:], strict=False):
            chunk, cursor, edges = self._data[start:end], 0, []
            searched = chunk.decode().lower().encode() if self._lowered else chunk
            for _ in row:
                at, cursor = _find(searched, next(words), cursor)
                edges += [at, cursor]
            if searched != chunk and not chunk.isascii():
                edges = _before_lowering(chunk.decode(), edges)
            spans += [(start + a, start + b) for a, b in zip(edges[::2], edges[1::2], strict=True)]
        skipped = first - int(self._first_word[low])
        return spans[skipped : skipped + last - first]

    def _text(self, start: int, end: int) -> str:
        text = self._data[start : min(end, start + _LONGEST_PIECE)].decode(errors="ignore")
        return text + "…" * (end - start > _LONGEST_PIECE)

    def pieces(self, first: int, last: int) -> list[Piece]:
        """Words first to last - 1 and what follows each, so that stretches join up exactly."""
        first, last = max(first, 0), min(last, self.length)
        spans = self._spans(first, min(last + 1, self.length))
        end = spans.pop()[0] if last < self.length else len(self._data)
        cursor, pieces = spans[0][0] if first and spans else 0, []
        for position, (start, stop) in enumerate(spans, first):
            pieces += [Piece(self._text(cursor, start)), Piece(self._text(start, stop), position)]
            cursor = stop
        return [piece for piece in [*pieces, Piece(self._text(cursor, end))] if piece.text]


def _find(chunk: bytes, word: str, cursor: int) -> tuple[int, int]:
    encoded = word.encode()
    if "'" not in word and "`" not in word:
        at = chunk.find(encoded, cursor)
        return (at, at + len(encoded)) if at >= 0 else (cursor, cursor)
    # NLTK's tokeniser respells quotation marks, and is given straight apostrophes.
    pattern = "\"|``|''" if word in ("``", "''") else re.escape(word).replace("'", "(?:'|’)")
    found = re.compile(pattern.encode()).search(chunk, cursor)
    return found.span() if found else (cursor, cursor)


def _before_lowering(text: str, places: list[int]) -> list[int]:
    """Byte places in `text.lower()` as places in `text`: lowering changes some letters' lengths."""
    own, lowered = (
        offsets_of(np.array([len(letter.encode()) for letter in letters]))
        for letters in (text, map(str.lower, text))
    )
    return own[np.searchsorted(lowered, places)].tolist()


class Snippet(NamedTuple):
    pieces: list[Piece]
    marked: set[int]
    first: int


def snippet(tokens: Tokens, document: int, terms: Collection[int], words: int = 45) -> Snippet:
    """The stretch that holds the most of the terms, with each match marked."""
    in_text = tokens.terms_in_text(document)
    # The extra last entry is for stop words, whose id is -1.
    wanted = np.zeros(len(tokens.vocabulary) + 1, dtype=bool)
    wanted[list(terms)] = True
    matches = np.flatnonzero(look_up(wanted, in_text))
    lead, first = words // 5, 0
    if len(matches) and len(in_text) > words:
        ends = matches + words - lead
        # A different term counts for more than the same one again.
        worth, matched = np.zeros(len(matches)), in_text[matches]
        past = np.searchsorted(matches, ends)
        for term in terms:
            so_far = offsets_of(matched == term)
            worth += np.sqrt(so_far[past] - so_far[:-1])
        first = int(np.clip(matches[worth.argmax()] - lead, 0, len(in_text) - words))
    pieces = Original(tokens, document).pieces(first, first + words)
    before, after = first > 0, first + words < len(in_text)
    marked = matches[(matches >= first) & (matches < first + words)]
    return Snippet(
        [Piece("… ")] * before + pieces + [Piece("…")] * after, set(marked.tolist()), first
    )
