"""Tokenisers. Each turns a column of chunks (text between spaces) into lists of words."""

import re
from collections.abc import Callable
from typing import NamedTuple

import polars as pl
import pyarrow as pa

from . import kinds
from .sentences import CLOSERS, abbreviation

# Soft hyphens and joiners sit inside words. A mark needs a letter before it: emoji have marks too.
WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:['’]|·[lL]|[\x{ad}\x{200c}\x{200d}\x{2060}]+)[\p{L}\p{M}\p{N}]+)*"
_TOKEN = "|".join([kinds.LINK, kinds.MENTION, kinds.HASHTAG, kinds.EMOJI, WORD])
_MAY_HOLD_MORE = rf"[@#]|\.[A-Za-z0-9]|://|{kinds.PICTURE}|{kinds.FLAG_LETTER}"
SCIKIT_LEARN_WORD = re.compile(r"\b\w\w+\b")
_LAST = rf"{CLOSERS}*(?:\s|$)"
_CHUNKS_A_CALL = 20_000


def _column(lists: list[list[str]]) -> pl.Series:
    return pl.Series(pa.array(lists, pa.large_list(pa.large_string())))


def _words(chunks: pl.Series) -> pl.Series:
    # The long pattern takes milliseconds to compile, and few chunks need it.
    return chunks.str.extract_all(_TOKEN if chunks.str.contains(_MAY_HOLD_MORE).any() else WORD)


def without_elision(chunks: pl.Series, elided: str) -> pl.Series:
    """With a space for the apostrophe of each "l'homme"."""
    return chunks.str.replace_all(rf"\b((?i:{'|'.join(elided.split())}))['’ʼ]", "$1 ")


def _scikit_learn(chunks: pl.Series) -> pl.Series:
    return _column([SCIKIT_LEARN_WORD.findall(chunk) for chunk in chunks.to_list()])


def _treebank(chunks: pl.Series) -> pl.Series:
    from nltk.tokenize import NLTKWordTokenizer

    # NLTK sets a full stop apart only at the end of its input, so we do that for each sentence.
    # Spaces are doubled because one match can end on a space and the next begin on it.
    chunks = (
        chunks.str.replace_all(r"\b’\b", "'")
        .str.replace_all(r"\s", "  ")
        .str.replace_all(rf"({abbreviation()}{_LAST})|([^.])(\.{_LAST})", "$1$2 $3")
    )
    border = "border"
    while chunks.str.contains(border, literal=True).any():
        border += "x"
    # One call for many chunks is far faster than a call for each, but NLTK gives up on a long one.
    lists = []
    for start in range(0, len(chunks), _CHUNKS_A_CALL):
        joined = (" " + chunks.slice(start, _CHUNKS_A_CALL) + f" {border}").str.join().item()
        spaced = " ".join(NLTKWordTokenizer().tokenize(joined))
        lists += [part.split() for part in spaced.split(border)[:-1]]
    return _column(lists)


class Tokenizer(NamedTuple):
    label: str
    split: Callable[[pl.Series], pl.Series]
    segments: bool = True
    # scikit-learn lower-cases before it splits, and leaves spellings as they are.
    verbatim: bool = False
    # The others are each equal to a library, whatever the language.
    parts_elisions: bool = False


TOKENIZERS = {
    "words": Tokenizer("Words", _words, parts_elisions=True),
    "nltk": Tokenizer("NLTK Treebank", _treebank),
    "whitespace": Tokenizer("White space", lambda c: c.str.extract_all(r"\S+"), segments=False),
    "sklearn": Tokenizer("scikit-learn", _scikit_learn, segments=False, verbatim=True),
}
