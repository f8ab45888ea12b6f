"""The results that can become columns. A kind's name and options are in links, so they stay."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..groups.matching import word_counts
from ..runtime.errors import InputError, choose
from ..runtime.results import recall
from ..text.tokens import Tokens
from ..words.profile import PROFILE_COLUMNS, profile


class Kind(NamedTuple):
    # From tokens and options to a value for each document.
    work: Callable[..., Any]
    type: str = "number"
    # Whether a document's value is its own, whichever others there are.
    stands_alone: bool = False


def _length(tokens: Tokens) -> np.ndarray:
    return tokens.unfiltered.lengths


def _count(tokens: Tokens, words: list[str]) -> np.ndarray:
    return word_counts(tokens, words)


def _profile(tokens: Tokens, measure: str = "mattr") -> np.ndarray:
    name, table = choose(PROFILE_COLUMNS, measure, "measure"), recall(profile, tokens)
    if name not in table.columns:
        raise InputError(f"{name} is for English: choose another measure.")
    return table[name].to_numpy()


KINDS = {
    "length": Kind(_length, stands_alone=True),
    "count": Kind(_count, stands_alone=True),
    "profile": Kind(_profile, stands_alone=True),
}
