"""What a query asks for: words, "quoted phrases" and -excluded words or phrases."""

import difflib
import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..runtime.arrays import largest, rows_of
from .analyzer import Word
from .tokens import Tokens

_PART = re.compile(r'((?<!\S)-)?["“”„]([^"“”„]*)["“”]|(?<!\S)-(\S+)')


@dataclass(frozen=True)
class Query:
    words: list[Word]
    phrases: list[list[str]]
    excluded: list[list[str]]

    @property
    def kept(self) -> list[Word]:
        return [word for word in self.words if not word.is_stop_word]


def parse(tokens: Tokens, text: str) -> Query:
    phrases: list[list[str]] = []
    excluded: list[list[str]] = []

    def take(part: re.Match[str]) -> str:
        minus, quoted, word = part.groups()
        if terms := [found.term for found in tokens.analyzer.read(quoted or word or "")]:
            (excluded if minus or word else phrases).append(terms)
        return " " if minus or word else f" {quoted} "

    return Query(tokens.analyzer.read(_PART.sub(take, text)), phrases, excluded)


def occurrences(tokens: Tokens, phrase: list[str]) -> np.ndarray:
    """Where the terms stand side by side in one document, as indexes into `unfiltered.ids`."""
    full = tokens.unfiltered
    ids = [full.index.get(term, -1) for term in phrase]
    if not ids or min(ids) < 0:
        return np.array([], dtype=np.int64)
    rarest = int(full.frequencies[ids].argmin())
    starts = np.flatnonzero(full.ids == ids[rarest]) - rarest
    if len(ids) == 1:
        return starts
    starts = starts[starts >= 0]
    starts = starts[starts + len(ids) <= full.offsets[rows_of(full.offsets, starts) + 1]]
    for step, word in enumerate(ids):
        starts = starts[full.ids[starts + step] == word]
    return starts


def allowed(tokens: Tokens, query: Query) -> np.ndarray:
    """Which documents hold every phrase and nothing that is excluded."""

    def holds(phrase: list[str]) -> np.ndarray:
        found = occurrences(tokens, phrase)
        return np.diff(np.searchsorted(found, tokens.unfiltered.offsets)) > 0

    tests = [*map(holds, query.phrases), *(~holds(phrase) for phrase in query.excluded)]
    return np.logical_and.reduce(tests)


def closest_word(tokens: Tokens, spelling: str) -> str | None:
    """The corpus's word that a misspelling most likely means."""
    words = tokens.unstemmed
    # Counting shared letters for the whole vocabulary at once leaves few to compare closely.
    word = pl.first()
    shared = pl.sum_horizontal(word.str.contains(c, literal=True) for c in set(spelling[:30]))
    gap = (word.str.len_chars().cast(pl.Int32) - len(spelling)).abs()
    same_start = word.str.starts_with(spelling[0]).cast(pl.Int32)
    likeness = words.vocabulary.to_frame().select(2 * shared - gap + same_start).to_series()
    near = words.vocabulary.gather(largest(likeness.to_numpy(), 400)).to_list()
    scored = [
        (
            difflib.SequenceMatcher(None, other, spelling).ratio(),
            words.frequencies[words.index[other]],
            other,
        )
        for other in difflib.get_close_matches(spelling, near, n=5, cutoff=0.74)
    ]
    return max(scored)[2] if scored else None


def did_you_mean(tokens: Tokens, text: str, unknown: list[str]) -> str | None:
    mended = text
    for spelling in unknown[:5]:
        if (better := closest_word(tokens, spelling)) and better != spelling:
            pattern = rf"(?<!\w){re.escape(spelling)}(?!\w)"
            mended = re.sub(pattern, better.replace("\\", r"\\"), mended, flags=re.IGNORECASE)
    return mended if mended != text else None
