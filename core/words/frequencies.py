"""How often words and phrases occur, and where."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ..corpus.documents import natural_order
from ..runtime.arrays import divide, kept_offsets, largest, look_up, rows_of
from ..runtime.errors import InputError
from ..text.languages import stop_list
from ..text.patterns import find
from ..text.tokens import Tokens

_BINS = 200
_MOST_GROUPS = 60


def stop_word_flags(tokens: Tokens) -> np.ndarray:
    """For each term of `tokens.unfiltered`, whether only stop words make it."""
    flags = np.ones(len(tokens.unfiltered.vocabulary), dtype=bool)
    flags[tokens.unfiltered.term_of_written[tokens.term_of_written >= 0]] = False
    return flags


def _commonest_runs(
    words: Tokens, n: int, k: int, can_bound: np.ndarray
) -> tuple[pl.Series, np.ndarray]:
    # Few runs pass, and only their counts matter, so numbering every n-gram would be wasted.
    starts = np.flatnonzero(can_bound[: max(0, len(can_bound) - n + 1)] & can_bound[n - 1 :])
    ends = np.repeat(words.offsets[1:], np.diff(kept_offsets(words.offsets, starts)))
    starts = starts[starts + n <= ends]
    if not len(starts):
        raise InputError(f"No document has a run of {n} words to count: choose a smaller n.")
    places = list(map(str, range(n)))
    runs = pl.LazyFrame({place: words.ids[int(place) :].take(starts) for place in places})
    order = [False] + [True] * n
    top = runs.group_by(places).len().top_k(k, by=["len", *places], reverse=order).collect()
    top = top.sort("len", *places, descending=[not rising for rising in order])
    spelled = pl.concat_str(
        [words.vocabulary.gather(top[place]) for place in places], separator=" "
    )
    return pl.select(spelled).to_series(), top["len"].to_numpy().astype(np.int64)


def top_ngrams(tokens: Tokens, n: int = 1, k: int = 100, hide: str | None = None) -> pl.DataFrame:
    """The commonest runs of n adjacent words that neither start nor end with a stop word.

    `hide` names a list of further stop words.
    """
    if n < 1:
        raise InputError("A run has at least one word: choose a larger n.")
    tokens = tokens.variant(stop_words=tokens.analyzer.stop_words | stop_list(hide))
    if n == 1:
        top = largest(tokens.require_terms().frequencies, k)
        terms, counts = tokens.vocabulary.gather(top), tokens.frequencies[top]
    else:
        words, is_stop = tokens.require_terms().unfiltered, stop_word_flags(tokens)
        terms, counts = _commonest_runs(words, n, k, ~look_up(is_stop, words.ids))
    rate = counts * 10_000.0 / len(tokens.unfiltered.ids)
    return pl.DataFrame({"Term": terms, "Count": counts, "Per 10,000 words": rate})


def zipf(tokens: Tokens, points: int = 400) -> pl.DataFrame:
    """Frequency against rank, at ranks that are evenly spread on a log scale."""
    order = np.argsort(-tokens.require_terms().frequencies, kind="stable")
    spread = np.geomspace(1, len(order), points).round().astype(int)
    ranks = np.unique([*spread, *range(1, min(len(order), 50) + 1)])
    shown = order[ranks - 1]
    terms = tokens.vocabulary.gather(shown)
    return pl.DataFrame({"Rank": ranks, "Term": terms, "Count": tokens.frequencies[shown]})


def length_histogram(tokens: Tokens, column: str | None = None, bins: int = 40) -> pl.DataFrame:
    """How many documents (of each value of a column) have each length."""
    lengths = tokens.lengths
    width = max(1, -(-int(np.ptp(lengths) + 1) // bins))
    start = lengths - (lengths - lengths.min()) % width
    group = tokens.corpus.column(column) if column else pl.lit(None, pl.String)
    frame = pl.DataFrame({"From": start, "To": start + width - 1}).with_columns(Group=group)
    return frame.group_by("Group", "From", "To").len("Documents").sort("From", "Group")


def typical_words(tokens: Tokens, k: int = 3) -> list[str]:
    """Frequent words that say what the texts are about, for a page to open on."""
    words = tokens.require_terms().unstemmed
    spread = np.diff(words.counts.indptr) / (len(words) + 1)
    worth = words.frequencies * np.log(1 / spread)
    common = words.vocabulary.gather(largest(worth, 500)).to_list()
    telling = [
        w for w in common if len(w) > 3 and w.isalpha() and w.lower() not in stop_list("english")
    ]
    return (telling or common)[:k]


def find_phrase(tokens: Tokens, phrase: str) -> tuple[np.ndarray, int]:
    """Where a typed word or phrase occurs, and how many words it has."""
    found = find(tokens, phrase)
    return found.starts, int((found.stops - found.starts).max(initial=0))


class Spread(NamedTuple):
    summary: pl.DataFrame
    by_group: pl.DataFrame
    along_text: np.ndarray  # phrases x equal stretches of the whole corpus


def _groups(tokens: Tokens, column: str | None) -> tuple[np.ndarray, pl.Series]:
    """Each document's group, and the groups' names."""
    if column:
        values = tokens.corpus.column(column).fill_null("(blank)")
        names = natural_order(values.unique(maintain_order=True))
        return values.cast(pl.Enum(names)).to_physical().to_numpy(), names
    size, count = -(-len(tokens) // _MOST_GROUPS), len(tokens)
    if size == 1:
        names = pl.Series([f"{row}. {title}" for row, title in enumerate(tokens.corpus.title, 1)])
    else:
        names = pl.Series([f"{at + 1}–{min(at + size, count)}" for at in range(0, count, size)])
    return np.arange(count) // size, names


def spread(tokens: Tokens, phrases: list[str], column: str | None = None) -> Spread:
    """Frequency and dispersion, across the documents or the values of a column."""
    words = tokens.require_terms().unfiltered
    if not phrases:
        raise InputError("Type one or more words to follow, with commas between them.")
    group_of, names = _groups(tokens, column)
    sizes = np.bincount(group_of, words.lengths, len(names))
    summary, by_group, along_text = [], [], []
    for phrase in phrases:
        found, _ = find_phrase(tokens, phrase)
        in_documents = np.bincount(rows_of(words.offsets, found), minlength=len(words))
        counts = np.bincount(group_of, in_documents, len(names))
        seen, room = (counts, sizes) if column else (in_documents, words.lengths)
        # Gries's deviation of proportions.
        uneven = np.abs(seen / len(found) - room / room.sum()).sum() / 2 if len(found) else None
        summary.append((phrase, len(found), np.count_nonzero(in_documents), uneven))
        rates = {"Count": counts.astype(int), "Per 10,000 words": divide(counts * 10_000, sizes)}
        by_group.append(pl.DataFrame({"Group": names, "Word": phrase, **rates}))
        bins = min(_BINS, len(words.ids))
        along_text.append(np.bincount(found * bins // len(words.ids), minlength=bins))
    columns = {
        "Word": pl.String,
        "Count": pl.Int64,
        "Documents": pl.Int64,
        "Unevenness": pl.Float64,
    }
    return Spread(
        pl.DataFrame(summary, columns, orient="row"), pl.concat(by_group), np.array(along_text)
    )
