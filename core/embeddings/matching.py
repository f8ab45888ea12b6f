"""Which vector a word gets. Most sets are cased: China is the country, and china is porcelain."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from ..runtime.arrays import divide, largest, look_up, unit_rows
from ..runtime.results import recall
from ..text.analyzer import Word
from ..text.languages import stop_list
from ..text.scripts import normalise
from ..text.tokens import Scan, Tokens

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

# In Google News, Dog and dog have a cosine of 0.70, China and china 0.34, US and us 0.06.
_OTHER_MEANING = 0.4
# Fewer uses in lower case than this don't show that a capital only starts a sentence.
_TELLING_USES = 3
# After one of these, a capital is the writer's choice: the sentence goes on, and isn't shouted.
_GOES_ON = r"\p{Ll}[^.!?:…]*$"
_LISTED = 200


def _exact(vectors: "KeyedVectors", words: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(vectors.key_to_index.get, words, repeat(-1)), np.int32)


def lookup(vectors: "KeyedVectors", words: Sequence[str], language: str = "english") -> np.ndarray:
    """Each word's row in `vectors`, or -1.

    Failing the exact word, it is that of the word in lower case, with a capital, or in capitals.
    A function word never borrows a capital.
    """
    rows, function_words = _exact(vectors, words), stop_list(language) | stop_list("english")
    for recase in (str.lower, str.capitalize, str.upper):
        lacking = np.flatnonzero(rows < 0).tolist()
        if recase is not str.lower:
            lacking = [at for at in lacking if words[at].lower() not in function_words]
        rows[lacking] = _exact(vectors, (recase(words[at]) for at in lacking))
    return rows


def _uses(scan: Scan) -> tuple[np.ndarray, np.ndarray]:
    """How often each written word occurs, and how often in the middle of a sentence."""
    chunks, words = scan.chunks, scan.chunk_words
    goes_on = chunks.distinct.str.contains(_GOES_ON).to_numpy()
    starts = np.ones(len(chunks.ids) + 1, dtype=bool)
    starts[1:] = look_up(~goes_on, chunks.ids)
    starts[chunks.offsets] = True
    # An opening quotation mark starts a sentence too.
    quoted = chunks.distinct.str.contains("^[\"'“‘«]").to_numpy()
    every = np.bincount(chunks.ids, minlength=len(goes_on))
    inner = (every - np.bincount(chunks.ids[starts[:-1]], minlength=len(goes_on))) * ~quoted
    every, inner = (
        np.bincount(words.ids, np.repeat(uses, np.diff(words.offsets)), len(words.distinct))
        for uses in (every, inner)
    )
    return every, inner


def _are_names(
    vectors: "KeyedVectors",
    written: list[str],
    plain_rows: np.ndarray,
    language: str,
    uses: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> np.ndarray:
    """Which capitalised words are names. `uses` counts each, mid-sentence, and in lower case."""
    every, inner, lower = uses
    own, plain = (
        unit_rows(vectors.vectors[rows]) for rows in (_exact(vectors, written), plain_rows)
    )
    has_plain = plain_rows >= 0
    differs = has_plain & (np.einsum("ij,ij->i", own, plain) < _OTHER_MEANING)
    function_words = stop_list(language) | stop_list("english")
    functional = np.array([word.lower() in function_words for word in written], dtype=bool)
    initials = np.array([len(word) > 1 and word.isupper() for word in written], dtype=bool)
    shown = (inner > 0) & (3 * inner >= every)
    likely = differs & (lower < _TELLING_USES + inner)
    return np.where(
        functional, (differs & shown) | (initials & likely), shown | likely | ~has_plain
    )


class Matches(NamedTuple):
    """For each distinct written word of a corpus."""

    rows: np.ndarray  # in the vectors; -1 for a stop word, or for a word with no vector
    uses: np.ndarray


def match(words: Tokens, vectors: "KeyedVectors") -> Matches:
    """A name as written gets its own vector, and any other word that of its spelling."""
    terms, language = words.term_of_written, words.language
    rows = np.append(lookup(vectors, words.vocabulary.to_list(), language), np.int32(-1))[terms]
    every, inner = _uses(words.scan)
    if words.analyzer.lowercase:
        distinct = words.scan.written.distinct
        capitals = distinct.str.contains(r"\p{Lu}").to_numpy()
        kept = (terms >= 0) & (every > 0)
        lower = np.bincount(terms[kept], (every * ~capitals)[kept], len(words.vocabulary))
        asked = np.flatnonzero(capitals & kept)
        written = normalise(distinct.gather(asked).to_list(), lowercase=False)
        own = _exact(vectors, written)
        doubtful = np.flatnonzero((own >= 0) & (own != rows[asked]))
        asked, written = asked[doubtful], [written[at] for at in doubtful]
        uses = every[asked], inner[asked], lower[terms[asked]]
        plain = _exact(vectors, map(str.lower, written))
        names = _are_names(vectors, written, plain, language, uses)
        rows[asked[names]] = own[doubtful[names]]
    return Matches(rows, every.astype(np.int64))


def term_rows(words: Tokens, vectors: "KeyedVectors") -> np.ndarray:
    """For each unstemmed term, the row that its commonest written form gets."""
    rows, uses = recall(match, words, vectors)
    order = np.argsort(uses, kind="stable")
    found = np.full(len(words.vocabulary) + 1, -1, dtype=np.int32)
    found[words.term_of_written[order]] = rows[order]
    return found[:-1]


def typed_rows(words: Tokens, vectors: "KeyedVectors", typed: Sequence[Word]) -> np.ndarray:
    """Rows for typed words. One that the texts write so gets the vector that it has there."""
    rows = lookup(vectors, [word.spelling for word in typed], words.language)
    matches, distinct = recall(match, words, vectors), words.scan.written.distinct
    for at, word in enumerate(typed):
        written = distinct.index_of(word.written)
        if written is not None and matches.uses[written]:
            rows[at] = matches.rows[written]
        elif word.written != word.spelling and word.written in vectors.key_to_index:
            plain, none = _exact(vectors, [word.spelling]), np.zeros(1)
            if _are_names(vectors, [word.written], plain, words.language, (none, none, none))[0]:
                rows[at] = vectors.key_to_index[word.written]
        elif word.spelling in words.index:
            # People type china for the China that the texts speak of.
            rows[at] = recall(term_rows, words, vectors)[words.index[word.spelling]]
    return rows


class Coverage(NamedTuple):
    tokens: float
    vocabulary: float
    missing: pl.DataFrame  # the commonest words with no vector
    substitutions: pl.DataFrame  # every word that gets the vector of another casing


def coverage(tokens: Tokens, vectors: "KeyedVectors") -> Coverage:
    words = tokens.require_terms().unstemmed
    rows, uses = recall(match, words, vectors)
    found = np.flatnonzero((rows >= 0) & (uses > 0))
    terms = words.term_of_written[found]
    covered = np.bincount(terms, uses[found], len(words.vocabulary)).astype(np.int64)
    lost = words.frequencies - covered
    top = largest(lost, min(_LISTED, np.count_nonzero(lost)))
    used = pl.DataFrame(
        {
            "Word": words.vocabulary.gather(terms),
            "Vector used": pl.Series(
                [vectors.index_to_key[row] for row in rows[found]], dtype=pl.String
            ),
            "Count": uses[found],
        }
    )
    return Coverage(
        float(divide(covered.sum(), len(words.ids))),
        np.count_nonzero(covered) / len(words.vocabulary),
        pl.DataFrame({"Word": words.vocabulary.gather(top), "Count": lost[top]}),
        used.filter(pl.col("Word") != pl.col("Vector used"))
        .group_by("Word", "Vector used")
        .sum()
        .sort("Count", "Word", "Vector used", descending=[True, False, False]),
    )
