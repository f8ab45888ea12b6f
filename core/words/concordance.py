"""A word or phrase in its contexts."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..runtime.arrays import rows_of
from ..runtime.errors import choose
from ..runtime.memory import require_memory
from ..text.passages import Original
from ..text.tokens import Tokens
from .frequencies import find_phrase

SORT_ORDERS = {"position": "Text order", "left": "Word on the left", "right": "Word on the right"}
_CONTEXT_WORDS = 7


@dataclass(frozen=True, eq=False)
class Concordance:
    tokens: Tokens
    documents: np.ndarray
    positions: np.ndarray
    width: int

    def __len__(self) -> int:
        return len(self.documents)

    def lines(self, start: int = 0, stop: int | None = None) -> pl.DataFrame:
        documents, positions = self.documents[start:stop], self.positions[start:stop]
        require_memory(
            len(documents) * 1000, "Every line of this concordance", "look up a longer phrase"
        )
        contexts = [("", "", "")] * len(documents)
        original, current = None, -1
        # In document order, so that each text is opened once.
        for line in np.argsort(documents, kind="stable"):
            if original is None or documents[line] != current:
                original, current = Original(self.tokens, documents[line]), documents[line]
            contexts[line] = self._around(original, int(positions[line]))
        text = pl.DataFrame(
            contexts, dict.fromkeys(["Left", "Match", "Right"], pl.String), orient="row"
        )
        return text.select(
            pl.all().str.replace_all(r"\s+", " "),
            Document=self.tokens.corpus.title.gather(documents),
            Number=pl.Series(documents + 1),
            Position=pl.Series(positions + 1),
        )

    def _around(self, original: Original, position: int) -> tuple[str, str, str]:
        last = position + self.width - 1
        pieces = original.pieces(position - _CONTEXT_WORDS, last + 1 + _CONTEXT_WORDS)
        places, texts = [piece.position for piece in pieces], [piece.text for piece in pieces]
        start, stop = places.index(position), places.index(last) + 1
        return "".join(texts[:start]), "".join(texts[start:stop]), "".join(texts[stop:])


def concordance(tokens: Tokens, phrase: str, sort: str = "position") -> Concordance:
    choose(SORT_ORDERS, sort, "order")
    words = tokens.unfiltered
    found, width = find_phrase(tokens, phrase)
    documents = rows_of(words.offsets, found)
    if sort != "position" and len(found):
        # Ids follow the sorted vocabulary, so sorting ids sorts the words.
        spelled, keys = tokens.variant(stop_words=frozenset(), stem=None, lemmas=None), []
        for step in (width + 1, width) if sort == "right" else (-2, -1):
            at = found + step
            inside = (at >= words.offsets[documents]) & (at < words.offsets[documents + 1])
            keys.append(np.where(inside, spelled.ids.take(at, mode="clip"), -1))
        order = np.lexsort(keys)
        found, documents = found[order], documents[order]
    return Concordance(tokens, documents, found - words.offsets[documents], width)
