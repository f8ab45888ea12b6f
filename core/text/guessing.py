"""Which language a text is in, judged by its function words and its script."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
import regex
from scipy import sparse

from ..runtime.arrays import offsets_of, rows_of
from .languages import LANGUAGES, built_in_list

if TYPE_CHECKING:
    from .tokens import Tokens

# English is first, so that it wins ties. Hinglish is mostly English words, so it must be chosen.
_NAMES = ["english", *(name for name in LANGUAGES if name not in ("english", "hinglish", "other"))]
_SCRIPTS = {_NAMES.index(name): facts.script for name, facts in LANGUAGES.items() if facts.script}
_SCRIPT_LETTERS = "".join(rf"\p{{{script}}}" for script in _SCRIPTS.values())
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SAMPLES, _SAMPLE_BYTES = 30, 200
# Any text has a few short words that happen to be another language's function words.
_FEWEST_WORDS, _LEAST_SHARE, _HEAD_START = 2, 0.1, 1.5
_FEWEST_IN_A_DOCUMENT = 3
_DOCUMENTS_AT_ONCE = 20_000


def _lists_by_word() -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for column, name in enumerate(_NAMES):
        for word in built_in_list(name):
            # Lone letters are initials, list marks and the pieces of "it's" as often as words.
            if len(word) > 1 or not word.isascii() or word in "aeioyl":
                found.setdefault(word, []).append(column)
    return found


_LISTS = _lists_by_word()


def _evidence(words: list[str]) -> sparse.csr_array:
    """Words by languages: 1 for a function word, and for any word in a language's own script."""
    rows = [row for row, word in enumerate(words) for _ in _LISTS.get(word, ())]
    columns = [column for word in words for column in _LISTS.get(word, ())]
    if regex.search(f"[{_SCRIPT_LETTERS}]", "".join(w for w in words if not w.isascii())):
        spelled = pl.Series(words, dtype=pl.String)
        has = {
            at: spelled.str.contains(rf"\p{{{name}}}").to_numpy() for at, name in _SCRIPTS.items()
        }
        has[_NAMES.index("japanese")] = spelled.str.contains(r"[ぁ-ヺ]").to_numpy()
        for column, found in has.items():
            # Japanese is written in Han too, so its kana must outweigh them.
            marked = np.flatnonzero(found).tolist() * (3 if _NAMES[column] == "japanese" else 1)
            rows += marked
            columns += [column] * len(marked)
    ones = np.ones(len(rows), dtype=np.float32)
    return sparse.csr_array((ones, (rows, columns)), (len(words), len(_NAMES)))


def _sample(text: pl.Series) -> str:
    """Stretches spread evenly over the texts' bytes, at the same cost for any amount of text."""
    edges = offsets_of(text.str.len_bytes().to_numpy())
    if edges[-1] <= _SAMPLES * _SAMPLE_BYTES:
        return text.str.join(" ").item()
    places = (np.arange(_SAMPLES) + 0.5) * (edges[-1] / _SAMPLES)
    rows = rows_of(edges, places)
    starts = np.maximum(places - edges[rows] - _SAMPLE_BYTES // 2, 0).astype(np.int64)
    cut = text.gather(rows).cast(pl.Binary).bin.slice(pl.Series(starts), _SAMPLE_BYTES)
    return b" ".join(cut.to_list()).decode(errors="ignore")


def evident_language(text: pl.Series) -> str | None:
    """The language of most of the text, or None if there is too little to go by."""
    counted = Counter(_WORD.findall(_sample(text).replace("İ", "i").lower()))
    words, times = list(counted), np.array(list(counted.values()), dtype=np.float32)
    evidence = _evidence(words)
    # By the root, so that many function words count for more than one that is repeated.
    scores = np.sqrt(times) @ evidence
    scores[0] *= _HEAD_START
    best = int(scores.argmax())
    found = evidence @ (np.arange(len(_NAMES)) == best) > 0
    enough = found.sum() >= (1 if best in _SCRIPTS else _FEWEST_WORDS)
    return _NAMES[best] if enough and times[found].sum() >= _LEAST_SHARE * times.sum() else None


def propose_language(text: pl.Series) -> str:
    return evident_language(text) or "english"


def document_languages(tokens: "Tokens") -> pl.Series:
    """Each document's language, or null where it is too short to tell."""
    words = tokens.unfiltered.unstemmed.variant(lowercase=True)
    evidence = _evidence(words.vocabulary.to_list())
    telling = np.flatnonzero(np.diff(evidence.indptr))
    counts, evidence = words.counts[:, telling].tocsr(), evidence[telling].toarray()
    present = counts.astype(bool)
    usual = _NAMES.index(tokens.language) if tokens.language in _NAMES else 0
    names = pl.Series("language", _NAMES)
    guesses = []
    for start in range(0, len(words), _DOCUMENTS_AT_ONCE):
        rows = slice(start, start + _DOCUMENTS_AT_ONCE)
        scores = present[rows] @ evidence
        scores[:, usual] *= _HEAD_START
        best = scores.argmax(axis=1)
        share = (counts[rows] @ evidence)[np.arange(len(best)), best]
        sure = (scores.max(axis=1) >= _FEWEST_IN_A_DOCUMENT) & (
            share >= _LEAST_SHARE * words.lengths[rows]
        )
        guesses.append(names.gather(pl.Series(best).set(pl.Series(~sure), None)))
    return pl.concat(guesses, rechunk=True)
