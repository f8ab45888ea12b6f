"""Tokenisers. Each turns a column of chunks (text between spaces) into lists of words."""

import re
from collections.abc import Callable
from typing import NamedTuple

import polars as pl
import pyarrow as pa

from .sentences import ABBREVIATION, CLOSERS

# Soft hyphens and joiners sit inside words. A mark needs a letter before it: emoji have marks too.
WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:['’]|[\x{ad}\x{200c}\x{200d}\x{2060}]+)[\p{L}\p{M}\p{N}]+)*"
SCIKIT_LEARN_WORD = re.compile(r"\b\w\w+\b")


def _column(lists: list[list[str]]) -> pl.Series:
    return pl.Series(pa.array(lists, pa.large_list(pa.large_string())))


def _scikit_learn(chunks: pl.Series) -> pl.Series:
    return _column([SCIKIT_LEARN_WORD.findall(chunk) for chunk in chunks.to_list()])


def _treebank(chunks: pl.Series) -> pl.Series:
    from nltk.tokenize import NLTKWordTokenizer

    # NLTK sets a full stop apart only at the end of its input, so we do that for each sentence.
    chunk = pl.first().str.replace_all(r"(\w)’(\w)", "$1'$2")
    ended = chunk.str.replace(rf"([^.])\.({CLOSERS}*)$", "$1 .$2")
    kept = pl.when(chunk.str.contains(rf"{ABBREVIATION}{CLOSERS}*$")).then(chunk).otherwise(ended)
    # One call for all chunks is many times faster than a call for each.
    border = "lexiscopechunkborder"
    joined = chunks.to_frame().select((kept + f" {border} ").str.join()).item()
    spaced = " ".join(NLTKWordTokenizer().tokenize(joined))
    return _column([part.split() for part in spaced.split(border)[:-1]])


class Tokenizer(NamedTuple):
    label: str
    split: Callable[[pl.Series], pl.Series]
    segments: bool = True
    # scikit-learn lower-cases before it splits, and leaves spellings as they are.
    verbatim: bool = False


TOKENIZERS = {
    "words": Tokenizer("Words", lambda chunks: chunks.str.extract_all(WORD)),
    "nltk": Tokenizer("NLTK Treebank", _treebank),
    "whitespace": Tokenizer("White space", lambda c: c.str.extract_all(r"\S+"), segments=False),
    "sklearn": Tokenizer("scikit-learn", _scikit_learn, segments=False, verbatim=True),
}
