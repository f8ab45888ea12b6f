"""The settings that turn text into terms, applied alike to a corpus and to a query."""

from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from ..runtime.errors import choose
from . import languages
from .scripts import normalise, space_out
from .tokenizers import TOKENIZERS, Tokenizer


class Word(NamedTuple):
    spelling: str
    term: str
    is_stop_word: bool


@dataclass(frozen=True)
class Analyzer:
    tokenizer: str = "words"
    lowercase: bool = True
    stop_words: frozenset[str] = frozenset()
    stem: str | None = None
    lemmas: str | None = None
    japanese: bool = False

    @property
    def splitter(self) -> Tokenizer:
        return choose(TOKENIZERS, self.tokenizer, "tokeniser")

    @property
    def lowers_first(self) -> bool:
        return self.lowercase and self.splitter.verbatim

    def split(self, chunks: pl.Series) -> pl.Series:
        if self.lowers_first:
            chunks = pl.Series([chunk.lower() for chunk in chunks.to_list()], dtype=pl.String)
        return self.splitter.split(chunks)

    def spell(self, written: list[str]) -> list[str]:
        return written if self.splitter.verbatim else normalise(written, self.lowercase)

    def reduce(self, words: list[str]) -> list[str]:
        if self.lemmas:
            words = self.spell(languages.lemmas(words, self.lemmas))
        return languages.stems(words, self.stem) if self.stem else words

    def are_stop_words(self, words: list[str]) -> list[bool]:
        if not self.stop_words:
            return [False] * len(words)
        return [word.lower() in self.stop_words for word in words]

    def read(self, text: str) -> list[Word]:
        """A short text's words, stop words among them."""
        # As bytes, which split where a corpus does: at ASCII white space only.
        chunks = [chunk.decode() for chunk in text.encode().split()]
        if self.splitter.segments:
            chunks = [space_out(chunk, self.japanese) for chunk in chunks]
        # Most queries are plain words, and asking Polars would take longer than the search.
        if (
            self.tokenizer == "words"
            and (letters := "".join(chunks)).isascii()
            and letters.isalnum()
        ):
            return self.words(chunks)
        lists = self.split(pl.Series(chunks, dtype=pl.String)).to_list()
        return self.words([word for found in lists for word in found])

    def words(self, written: list[str]) -> list[Word]:
        words = self.spell([word.lower() for word in written] if self.lowers_first else written)
        return list(map(Word, words, self.reduce(words), self.are_stop_words(words)))

    def terms(self, text: str) -> list[str]:
        return [word.term for word in self.read(text) if not word.is_stop_word]
