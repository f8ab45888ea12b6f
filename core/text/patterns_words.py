"""Which of a corpus's distinct words each place of a pattern accepts."""

import itertools
import math
import re
from functools import reduce
from typing import NamedTuple

import numpy as np
import polars as pl

from ..runtime.errors import InputError
from ..runtime.results import recall
from . import tagging
from .analyzer import Word
from .patterns_syntax import Option, Phrase, Slot, Test, wildcard_regex
from .stemming import LEMMA_LANGUAGES, made_for
from .tokens import Tokens

_MOST_WAYS = 64


class Step(NamedTuple):
    """One word of a phrase: its possible spellings and tags, as ids. None allows all."""

    spellings: np.ndarray | None = None
    tags: np.ndarray | None = None


# None is a gap: any number of stop words.
Steps = list[Step | None]


def spelled(tokens: Tokens) -> Tokens:
    """Every word of the text, neither removed nor stemmed. Patterns are matched on these."""
    return tokens.unfiltered.unstemmed


def term_of_spelling(tokens: Tokens) -> np.ndarray:
    """For each word of `spelled(tokens).vocabulary`, its term's id in `tokens`, or -1."""
    words = spelled(tokens)
    terms = np.full(len(words.vocabulary) + 1, -1, dtype=np.int32)
    terms[words.term_of_written] = tokens.term_of_written
    return terms[:-1]


def term_meant(tokens: Tokens, word: Word) -> str:
    """A stem that was copied from a table is not stemmed again."""
    if word.term == word.spelling or word.spelling in spelled(tokens).index:
        return word.term
    return word.spelling if word.spelling in tokens.unfiltered.index else word.term


def _plain(tokens: Tokens, text: str) -> Steps:
    full = tokens.unfiltered

    def spellings(word: Word) -> np.ndarray:
        if (term := full.index.get(term_meant(tokens, word))) is None:
            return np.array([], dtype=np.int64)
        if full is spelled(tokens):
            return np.array([term])
        return np.flatnonzero(recall(term_of_spelling, full) == term)

    return [Step(spellings(word)) for word in tokens.analyzer.read(text)]


def _fits(words: pl.Series, regex: str, any_case: bool) -> np.ndarray:
    return words.str.contains(f"{'(?i)' * any_case}^(?:{regex})$").to_numpy()


def _wildcard(tokens: Tokens, text: str) -> Steps:
    regex = wildcard_regex(tokens.analyzer.spell([text])[0])
    found = np.flatnonzero(_fits(spelled(tokens).vocabulary, regex, tokens.analyzer.lowercase))
    # The tokeniser parts "self-*" as it parts "self-made", and "l'*" too where it splits elisions.
    parts = re.findall(r"[^-–—.,;:!()\"“”'’]+['’]?", text)
    if len(found) or parts in ([], [text]):
        return [Step(found)]
    readers = [_wildcard if re.search(r"[*?]", part) else _plain for part in parts]
    return [step for read, part in zip(readers, parts, strict=True) for step in read(tokens, part)]


def _spellings(tokens: Tokens, test: Test) -> np.ndarray:
    source = spelled(tokens)
    if test.kind == "term":
        source = tokens.unfiltered
    elif test.kind == "lemma":
        if not (lemmas := tokens.analyzer.lemmas or made_for(tokens.language, LEMMA_LANGUAGES)):
            raise InputError("This language has no lemmas here: use a wildcard, like walk*.")
        source = source.variant(lemmas=lemmas)
    fits = _fits(source.vocabulary, test.value, tokens.analyzer.lowercase)
    if source is not spelled(tokens):
        fits = fits[recall(term_of_spelling, source)]
    return np.flatnonzero(fits != test.negated)


def _tags(test: Test) -> np.ndarray:
    names = pl.Series(tagging.NAMES)
    families = pl.Series([tagging.family(name) for name in tagging.NAMES])
    fits = _fits(names, test.value, True) | _fits(families, test.value, True)
    if not fits.any():
        raise InputError(
            f"No part of speech is called “{test.value}”: use noun, verb, adjective, adverb or "
            f"pronoun, or one of {', '.join(tagging.TAGS)}."
        )
    return np.flatnonzero(fits != test.negated)


def _steps(tokens: Tokens, option: Option) -> Steps:
    kind, text, _ = option[0]
    if kind in ("plain", "wildcard"):
        return (_plain if kind == "plain" else _wildcard)(tokens, text)
    words = [_spellings(tokens, test) for test in option if test.kind not in ("tag", "any")]
    tags = [_tags(test) for test in option if test.kind == "tag"]
    return [Step(*(reduce(np.intersect1d, ids) if ids else None for ids in (words, tags)))]


def _ways(tokens: Tokens, slot: Slot) -> list[Steps]:
    """Options of one word each become one step, so that they are looked for in one pass."""
    if not slot:
        return [[None]]
    single, others = [], []
    for steps in filter(None, (_steps(tokens, option) for option in slot)):
        step = steps[0]
        if len(steps) == 1 and step and step.spellings is not None and step.tags is None:
            single.append(step.spellings)
        else:
            others.append(steps)
    if single:
        others.append([Step(single[0] if len(single) == 1 else np.unique(np.concatenate(single)))])
    return others or [[]]


def resolve(tokens: Tokens, phrases: list[Phrase]) -> list[Steps]:
    """Every run of steps that satisfies the pattern."""
    resolved = []
    for phrase in phrases:
        slots = [_ways(tokens, slot) for slot in phrase]
        if math.prod(map(len, slots)) > _MOST_WAYS:
            raise InputError(f"This pattern can be read in over {_MOST_WAYS} ways: use fewer bars.")
        resolved += [list(itertools.chain(*way)) for way in itertools.product(*slots)]
    return [steps for steps in resolved if steps and steps[0] and steps[-1]]
