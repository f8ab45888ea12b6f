"""Which of a corpus's distinct words each place of a pattern accepts."""

import itertools
import math
import re
from bisect import bisect_left
from functools import cached_property, reduce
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


class Lexicon:
    """The views of a corpus that a pattern needs, each looked up once for a whole list of them."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.full = tokens, tokens.unfiltered
        self.words = self.full.unstemmed

    @cached_property
    def _terms(self) -> np.ndarray:
        return recall(term_of_spelling, self.full)

    @cached_property
    def tags(self) -> np.ndarray:
        return tagging.tags_of(self.tokens).ids

    def term_meant(self, word: Word) -> str:
        """A stem that was copied from a table is not stemmed again."""
        if word.term == word.spelling or word.spelling in self.words.index:
            return word.term
        return word.spelling if word.spelling in self.full.index else word.term

    def spellings(self, word: Word) -> np.ndarray:
        if (term := self.full.index.get(self.term_meant(word))) is None:
            return np.array([], dtype=np.int64)
        return np.array([term]) if self.full is self.words else np.flatnonzero(self._terms == term)


def _plain(lexicon: Lexicon, text: str) -> Steps:
    return [Step(lexicon.spellings(word)) for word in lexicon.tokens.analyzer.read(text)]


def _fits(words: pl.Series, regex: str, any_case: bool) -> np.ndarray:
    return words.str.contains(f"{'(?i)' * any_case}^(?:{regex})$").to_numpy()


def _wildcard(lexicon: Lexicon, text: str) -> Steps:
    analyzer = lexicon.tokens.analyzer
    spelling = analyzer.spell([text.lower() if analyzer.lowers_first else text])[0]
    # The vocabulary is sorted, so words with one beginning stand together.
    vocabulary, beginning = lexicon.words.vocabulary, re.split(r"[*?\\]", spelling)[0]
    low, high = (bisect_left(vocabulary, beginning + end) for end in ("", "\U0010ffff"))
    found = low + np.flatnonzero(_fits(vocabulary[low:high], wildcard_regex(spelling), False))
    # The tokeniser parts "self-*" as it parts "self-made", and "l'*" too where it splits elisions.
    parts = re.findall(r"[^-–—.,;:!()\"“”'’]+['’]?", text)
    if len(found) or parts in ([], [text]):
        return [Step(found)]
    readers = [_wildcard if re.search(r"[*?]", part) else _plain for part in parts]
    return [step for read, part in zip(readers, parts, strict=True) for step in read(lexicon, part)]


def _spellings(lexicon: Lexicon, test: Test) -> np.ndarray:
    source, analyzer = lexicon.words, lexicon.tokens.analyzer
    if test.kind == "term":
        source = lexicon.full
    elif test.kind == "lemma":
        if not (lemmas := analyzer.lemmas or made_for(analyzer.language, LEMMA_LANGUAGES)):
            raise InputError("This language has no lemmas here: use a wildcard, like walk*.")
        source = source.variant(lemmas=lemmas)
    fits = _fits(source.vocabulary, test.value, analyzer.lowercase)
    if source is not lexicon.words:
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


def _steps(lexicon: Lexicon, option: Option) -> Steps:
    kind, text, _ = option[0]
    if kind in ("plain", "wildcard"):
        return (_plain if kind == "plain" else _wildcard)(lexicon, text)
    words = [_spellings(lexicon, test) for test in option if test.kind not in ("tag", "any")]
    tags = [_tags(test) for test in option if test.kind == "tag"]
    return [Step(*(reduce(np.intersect1d, ids) if ids else None for ids in (words, tags)))]


def _ways(lexicon: Lexicon, slot: Slot) -> list[Steps]:
    """Options of one word each become one step, so that they are looked for in one pass."""
    if not slot:
        return [[None]]
    single, others = [], []
    for steps in filter(None, (_steps(lexicon, option) for option in slot)):
        step = steps[0]
        if len(steps) == 1 and step and step.spellings is not None and step.tags is None:
            single.append(step.spellings)
        else:
            others.append(steps)
    if single:
        others.append([Step(single[0] if len(single) == 1 else np.unique(np.concatenate(single)))])
    return others or [[]]


def resolve(lexicon: Lexicon, phrases: list[Phrase]) -> list[Steps]:
    """Every run of steps that satisfies the pattern."""
    resolved = []
    for phrase in phrases:
        slots = [_ways(lexicon, slot) for slot in phrase]
        if math.prod(map(len, slots)) > _MOST_WAYS:
            raise InputError(f"This pattern can be read in over {_MOST_WAYS} ways: use fewer bars.")
        resolved += [list(itertools.chain(*way)) for way in itertools.product(*slots)]
    return [steps for steps in resolved if steps and steps[0] and steps[-1]]
