"""Tokens that are not ordinary words: links, mentions, numbers and emoji."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from ..runtime.errors import choose

# Letters of the scripts that put spaces between words. `\w` takes ten times as long to compile.
_LETTERS = (
    r"0-9A-Za-z_À-ÖØ-öø-\x{5f4}\x{620}-\x{6d3}\x{900}-\x{963}\x{966}-\x{dff}\x{1e00}-\x{1fff}가-힣"
)
_IN_ADDRESS = rf"[{_LETTERS}\-.~:/?#@!$&*+,;=%]"
_BRACKETED = rf"\([{_LETTERS}\-.,]*\)"
# An address ends on neither the punctuation of its sentence nor a bracket that it didn't open.
_PATH = rf"(?:{_IN_ADDRESS}|{_BRACKETED})*(?:[{_LETTERS}/=]|{_BRACKETED})"
# Bounded, or each word of "a.a.a.…" would look ahead to the end.
_HOST = r"(?:[A-Za-z0-9]+(?:-[A-Za-z0-9]+){0,3}\.){1,5}"
_EMAIL = rf"[A-Za-z0-9À-ÿ][A-Za-z0-9À-ÿ_.+%-]{{0,63}}@(?:[{_LETTERS}-]+\.)+[A-Za-z]{{2,}}"
LINK = (
    rf"(?i:(?:https?|ftp)://|www\.){_PATH}|{_EMAIL}"
    rf"|{_HOST}(?:(?:com|org|net|edu|gov|[a-z]{{2}})/{_PATH}|(?:com|org|net|edu|gov|co\.uk)\b)"
)
MENTION = r"\B@_*[\p{L}\p{N}]\w*"
HASHTAG = r"\B#[0-9_]*\p{L}\w*"

# Unicode counts these signs as pictures too, but texts use them as punctuation.
PICTURE = r"[\p{Extended_Pictographic}--[©®™‼⁉ℹⓂ↔-↪▪-◾〰]]"
_TONED = rf"{PICTURE}[\p{{Emoji_Modifier}}\x{{fe0f}}\x{{e0020}}-\x{{e007f}}]*"
FLAG_LETTER = r"\p{Regional_Indicator}"
EMOJI = rf"{FLAG_LETTER}{{2}}|{_TONED}(?:\x{{200d}}{_TONED})*"

# Every link, mention, tag and emoji holds one of these.
SIGNS = (
    rf"[@#]|://|[wW]{{3}}\.|\.(?:com|org|net|edu|gov|co\.uk|[a-z]{{2}}/)|{PICTURE}|{FLAG_LETTER}"
)

KINDS = {
    "links": LINK,
    "mentions": MENTION,
    "numbers": r"\p{N}+(?:[.,:/]\p{N}+)*",
    "emoji": rf"(?:{EMOJI}|[0-9]\x{{fe0f}}?\x{{20e3}})+",
}


def _pattern(kinds: Iterable[str]) -> str:
    return "|".join(choose(KINDS, kind, "kind of token") for kind in sorted(kinds))


def is_kind(tokens: pl.Series, kinds: Iterable[str]) -> np.ndarray:
    """Which of the tokens are of any of these KINDS."""
    if not (pattern := _pattern(kinds)):
        return np.zeros(len(tokens), dtype=bool)
    # The white-space tokeniser leaves punctuation on a token.
    whole = rf"""^[.("'“‘\[$€£+-]*(?:{pattern})[.,;:!?)"'”’\]%]*$"""
    return tokens.str.contains(whole).to_numpy()


def without(texts: pl.Series, kinds: Iterable[str]) -> pl.Series:
    """The texts with a space in place of every token of these KINDS."""
    kinds = set(kinds)
    if "numbers" in kinds:
        texts = without(texts, kinds - {"numbers"})
        return texts.str.replace_all(rf"\b{KINDS['numbers']}\b", " ")
    return texts.str.replace_all(_pattern(kinds), " ") if kinds else texts
