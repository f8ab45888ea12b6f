"""Text as arrays of word ids. Whatever depends only on the word is done once per distinct word."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa
from scipy import sparse

from ..corpus.documents import Corpus
from ..runtime.arrays import even_batches, in_threads, kept_offsets, look_up, offsets_of
from ..runtime.errors import InputError
from .analyzer import Analyzer
from .chunks import Numbered, cut_into_chunks, expand, number, plain_arrow
from .languages import stop_list
from .scripts import UNSPACED, is_japanese, space_out

_COUNTED_AT_ONCE = 2_000_000


class Scan(NamedTuple):
    """A corpus's words as written, and what is needed to find each one in the text again."""

    written: Numbered
    chunks: Numbered
    chunk_words: Numbered
    japanese: bool


@dataclass(frozen=True, eq=False, repr=False)
class Sequences:
    """Sequence s is `ids[offsets[s]:offsets[s + 1]]`. The vocabulary is sorted."""

    ids: np.ndarray
    offsets: np.ndarray
    vocabulary: pl.Series
    memo: dict[Any, Any] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __repr__(self) -> str:
        return f"<{len(self.ids):,} tokens in {len(self):,} documents>"

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.vocabulary.to_list())}

    @cached_property
    def frequencies(self) -> np.ndarray:
        return np.bincount(self.ids, minlength=len(self.vocabulary))

    @cached_property
    def counts(self) -> sparse.csc_array:
        return count_matrix(self.ids, self.offsets, len(self.vocabulary))

    def row(self, document: int) -> np.ndarray:
        document = range(len(self))[document]
        return self.ids[self.offsets[document] : self.offsets[document + 1]]

    def words(self, document: int) -> list[str]:
        return self.vocabulary.gather(self.row(document)).to_list()

    def take(self, rows: np.ndarray) -> "Sequences":
        lists = pa.LargeListArray.from_arrays(self.offsets, self.ids).take(rows)
        return Sequences(lists.values.to_numpy(), offsets_of(self.lengths[rows]), self.vocabulary)


@dataclass(frozen=True, eq=False, repr=False)
class Tokens(Sequences):
    """A corpus's terms, one sequence a document."""

    corpus: Corpus
    analyzer: Analyzer
    scan: Scan
    # For each distinct written word, its term's id, or -1 for a stop word.
    term_of_written: np.ndarray

    def variant(self, **changes: Any) -> "Tokens":
        """The same texts with other analyzer settings."""
        analyzer = replace(self.analyzer, **changes)
        if analyzer == self.analyzer:
            return self
        if analyzer not in self.memo:
            self.memo[analyzer] = tokenize_with(self.corpus, analyzer)
        return self.memo[analyzer]

    @property
    def unfiltered(self) -> "Tokens":
        """With stop words left in, so that neighbours here are neighbours in the text."""
        return self.variant(stop_words=frozenset())

    @property
    def unstemmed(self) -> "Tokens":
        return self.variant(stem=None, lemmas=None)

    def terms_in_text(self, document: int) -> np.ndarray:
        """A term id for each of the document's written words; -1 for a stop word."""
        return look_up(self.term_of_written, self.scan.written.row(document))

    def require_terms(self) -> "Tokens":
        if not len(self.scan.written.ids):
            raise InputError("These texts have no words, only spaces or punctuation: load others.")
        if not len(self.ids):
            raise InputError("Every word here is a stop word: turn stop words off to see them.")
        return self


def count_matrix(ids: np.ndarray, offsets: np.ndarray, width: int) -> sparse.csc_array:
    def count_rows(rows: slice) -> sparse.csc_array:
        edges = offsets[rows.start : rows.stop + 1]
        return _count(ids[edges[0] : edges[-1]], edges - edges[0], width)

    # Each batch lists every column, so wide tables take fewer batches.
    size = max(_COUNTED_AT_ONCE, 4 * width)
    parts = in_threads(count_rows, even_batches(offsets, size, size))
    return sparse.vstack(parts, format="csc") if len(parts) > 1 else parts[0]


def _count(ids: np.ndarray, offsets: np.ndarray, width: int) -> sparse.csc_array:
    # No count exceeds its row's length, and narrow ones are quicker to move.
    ones = np.ones(len(ids), dtype=np.min_scalar_type(np.diff(offsets).max(initial=1)))
    # Turning rows into columns is a counting sort, which leaves repeats side by side.
    rows = sparse.csr_array((ones, ids, offsets.astype(np.int32)), (len(offsets) - 1, width))
    counts = rows.tocsc()
    counts.has_sorted_indices = True
    counts.sum_duplicates()
    counts.data = counts.data.astype(np.int32)
    return counts


def _scan(corpus: Corpus, analyzer: Analyzer) -> Scan:
    key = (analyzer.tokenizer, analyzer.lowers_first)
    if key not in corpus.memo:
        if "chunks" not in corpus.memo:
            corpus.memo["chunks"] = cut_into_chunks(corpus.text)
        chunks = corpus.memo["chunks"]
        distinct, japanese = chunks.distinct, analyzer.japanese
        if analyzer.splitter.segments and len(rows := distinct.str.contains(UNSPACED).arg_true()):
            unspaced = distinct.gather(rows)
            # A short second text may have no kana to show that it is Japanese too.
            japanese = japanese or is_japanese(unspaced)
            spaced = [space_out(chunk, japanese) for chunk in unspaced.to_list()]
            distinct = distinct.clone().scatter(rows, spaced)
        words = number(plain_arrow(analyzer.split(distinct)))
        corpus.memo[key] = Scan(expand(chunks, words), chunks, words, japanese)
    return corpus.memo[key]


def _sorted_ids(words: list[str]) -> tuple[np.ndarray, pl.Series]:
    column = pl.Series("term", words, dtype=pl.String)
    ids = column.rank("dense").to_numpy().astype(np.int32) - 1
    example = np.empty(ids.max(initial=-1) + 1, dtype=np.int64)
    example[ids] = np.arange(len(ids))
    return ids, column.gather(example)


def tokenize_with(corpus: Corpus, analyzer: Analyzer) -> Tokens:
    scan = _scan(corpus, analyzer)
    key = (analyzer.tokenizer, "spellings", analyzer.lowercase)
    if key not in corpus.memo:
        corpus.memo[key] = _sorted_ids(analyzer.spell(scan.written.distinct.to_list()))
    term_of_written, vocabulary = corpus.memo[key]

    if analyzer.stop_words or analyzer.stem or analyzer.lemmas:
        kept = np.flatnonzero(~np.array(analyzer.are_stop_words(vocabulary.to_list()), dtype=bool))
        term_of_word = np.full(len(vocabulary), -1, dtype=np.int32)
        terms = analyzer.reduce(vocabulary.gather(kept).to_list())
        term_of_word[kept], vocabulary = _sorted_ids(terms)
        term_of_written = term_of_word[term_of_written]

    ids, offsets = look_up(term_of_written, scan.written.ids), scan.written.offsets
    if analyzer.stop_words:
        positions = np.flatnonzero(ids >= 0)
        ids, offsets = ids.take(positions), kept_offsets(offsets, positions)
    analyzer = replace(analyzer, japanese=scan.japanese)
    return Tokens(ids, offsets, vocabulary, corpus, analyzer, scan, term_of_written)


def tokenize(
    corpus: Corpus,
    *,
    stop_words: str | Iterable[str] | None = None,
    extra_stop_words: Iterable[str] = (),
    stem: str | None = None,
    lemmas: str | None = None,
    lowercase: bool = True,
    tokenizer: str = "words",
) -> Tokens:
    """`stop_words` is a list's name or the words themselves; `stem` and `lemmas` are languages."""
    extra = [extra_stop_words] if isinstance(extra_stop_words, str) else list(extra_stop_words)
    removed = stop_list(stop_words) | stop_list(extra)
    return tokenize_with(corpus, Analyzer(tokenizer, lowercase, removed, stem, lemmas))
