"""The pattern language of every word box: free*, wom?n, a|b, the * of, /regex/, [tag="JJ"].

A pattern is matched on the vocabulary first, and then on arrays of ids.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..runtime import progress
from ..runtime.arrays import look_up, rows_of
from ..runtime.estimates import takes
from ..runtime.results import recall
from . import tagging
from .passages_layout import covered
from .patterns_syntax import GAP, entries, parse
from .patterns_words import Step, Steps, resolve, spelled, term_meant, term_of_spelling
from .tokens import Tokens

__all__ = ["HELP", "Matches", "entries", "find", "find_each", "for_term", "is_plain", "merged"]

HELP = (
    "A word, a phrase or a pattern: `free*`, `wom?n`, `freedom|liberty`, `the * of`, "
    '`/colou?rs?/`, `[lemma="be"]`, `[tag="JJ"] people`.'
)
_CONTRACTED = ("he", "she", "it", "that", "there", "here", "what", "who", "where", "how", "let")
_FEW = 4  # up to this many searches each read the text; more share one reading


@dataclass(frozen=True, eq=False)
class Matches:
    """Match m is the words `starts[m]` to `stops[m] - 1` of `tokens.unfiltered.ids`, in text order."""

    tokens: Tokens
    starts: np.ndarray
    stops: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def documents(self) -> np.ndarray:
        """Each match's document."""
        return rows_of(self.tokens.scan.written.offsets, self.starts)

    @property
    def counts(self) -> np.ndarray:
        """How many matches each document has."""
        return np.diff(np.searchsorted(self.starts, self.tokens.scan.written.offsets))

    def take(self, rows: np.ndarray | slice) -> "Matches":
        return Matches(self.tokens, self.starts[rows], self.stops[rows])

    def within(self, document: int) -> tuple[np.ndarray, np.ndarray]:
        """The starts and stops in one document, counted from its first word."""
        edges = self.tokens.scan.written.offsets[document : document + 2]
        own = self.take(slice(*np.searchsorted(self.starts, edges)))
        return own.starts - edges[0], own.stops - edges[0]

    def forms(self) -> pl.DataFrame:
        """What was matched (Match), and how often (Count), commonest first."""
        words, widths = spelled(self.tokens), self.stops - self.starts
        tables = [pl.DataFrame(schema={"Match": pl.String, "Count": pl.Int64})]
        for width in np.flatnonzero(np.bincount(widths)):
            starts = self.starts[widths == width]
            runs = pl.DataFrame({str(at): words.ids[starts + at] for at in range(width)})
            counted = runs.group_by(runs.columns).len()
            parts = [words.vocabulary.gather(counted[place]) for place in runs.columns]
            spelling = pl.concat_str(parts, separator=" ")
            tables.append(counted.select(Match=spelling, Count=pl.col("len").cast(pl.Int64)))
        return pl.concat(tables).sort("Count", "Match", descending=[True, False])


def merged(tokens: Tokens, found: Sequence[Matches]) -> Matches:
    """All the matches. Of those that start at one word, the longest stands."""
    if len(found) == 1:
        return found[0]
    none = np.array([], dtype=np.int64)
    starts = np.concatenate([none, *(part.starts for part in found)])
    stops = np.concatenate([none, *(part.stops for part in found)])
    order = np.argsort(starts, kind="stable")
    first = np.flatnonzero(np.diff(starts[order], prepend=-1))
    return Matches(tokens, starts[order[first]], np.maximum.reduceat(stops[order], first))


def _among(ids: np.ndarray, wanted: np.ndarray, size: int) -> np.ndarray:
    if len(wanted) == 1:
        return ids == int(wanted[0])
    flags = np.zeros(size, dtype=bool)
    flags[wanted] = True
    return look_up(flags, ids)


def _passes(tokens: Tokens, step: Step, at: np.ndarray | slice) -> np.ndarray:
    words, tests = spelled(tokens), []
    if step.spellings is not None:
        tests.append(_among(words.ids[at], step.spellings, len(words.vocabulary)))
    if step.tags is not None:
        tests.append(_among(tagging.tags_of(tokens).ids[at], step.tags, len(tagging.NAMES)))
    if not tests:
        return np.ones(len(words.ids[at]), dtype=bool)
    return tests[0] if len(tests) == 1 else tests[0] & tests[1]


def _anchor(tokens: Tokens, steps: Steps) -> tuple[int, Step]:
    """The step that fewest words pass, of those at a known distance from the start."""
    words = spelled(tokens)

    def passing(entry: tuple[int, Step]) -> float:
        spellings, tags = entry[1]
        if spellings is None:
            return len(words.ids) + (tags is None)
        return int(words.frequencies[spellings].sum())

    gap = next((at for at, step in enumerate(steps) if step is None), len(steps))
    fixed = [(at, step) for at, step in enumerate(steps[:gap]) if step]
    return min(fixed, key=passing) if len(fixed) > 1 else fixed[0]


def _finder(tokens: Tokens, anchors: list[Step]) -> Callable[[Step], np.ndarray]:
    """Gives the positions that pass a step, for any of these steps."""
    words = spelled(tokens)

    def by_reading(step: Step) -> np.ndarray:
        return np.flatnonzero(_passes(tokens, step, slice(None)))

    listed = [step.spellings for step in anchors if step.spellings is not None]
    if len(listed) <= _FEW:
        return by_reading
    positions = by_reading(Step(np.concatenate(listed)))
    packed = np.sort(words.ids[positions].astype(np.int64) << 32 | positions)

    def by_look_up(step: Step) -> np.ndarray:
        if step.spellings is None or step.tags is not None:
            return by_reading(step)
        low, high = (np.searchsorted(packed, (step.spellings + up) << 32) for up in (0, 1))
        return np.sort(packed[covered(low, high)] & 0xFFFFFFFF)

    return by_look_up


def _follow(tokens: Tokens, steps: Steps, anchor: int, anchored: np.ndarray) -> Matches:
    if len(steps) == 1:
        return Matches(tokens, anchored, anchored + 1)
    words = spelled(tokens)
    starts = at = anchored[np.searchsorted(anchored, anchor) :] - anchor
    for place, step in enumerate(steps):
        progress.report()
        if step is None:
            is_kept = look_up(recall(term_of_spelling, tokens) >= 0, words.ids)
            kept = np.append(np.flatnonzero(is_kept), len(words.ids))
            at = kept[np.searchsorted(kept, at)]
            continue
        inside = np.searchsorted(at, len(words.ids))
        starts, at = starts[:inside], at[:inside]
        if place != anchor and (step.spellings is not None or step.tags is not None):
            passed = np.flatnonzero(_passes(tokens, step, at))
            starts, at = starts[passed], at[passed]
        at = at + 1
        if not len(at):
            break
    in_one_document = at <= words.offsets[rows_of(words.offsets, starts) + 1]
    return Matches(tokens, starts[in_one_document], at[in_one_document])


def match(tokens: Tokens, patterns: list[list[Steps]]) -> list[Matches]:
    anchors = [[_anchor(tokens, steps) for steps in ways] for ways in patterns]
    positions = _finder(tokens, [step for ways in anchors for _, step in ways])
    found = []
    for ways, anchored in zip(patterns, anchors, strict=True):
        progress.report()
        each = zip(ways, anchored, strict=True)
        parts = [_follow(tokens, steps, at, positions(step)) for steps, (at, step) in each]
        found.append(merged(tokens, parts))
    return found


def seconds(tokens: Tokens, patterns: Sequence[str]) -> float:
    """For the estimates of work that starts with patterns: tags and lemmas take time, once."""
    text = " ".join(patterns).lower()
    slow = tagging.seconds(tokens) if re.search(r"\b(tag|pos|lemma)\s*!?=", text) else 0
    return slow + len(tokens.scan.written.ids) / 1e8 + len(patterns) / 5000


@takes(lambda tokens, patterns: seconds(tokens, patterns))
def find_each(tokens: Tokens, patterns: Sequence[str]) -> list[Matches]:
    """The matches of each pattern. A list of thousands reads the text once."""
    return match(tokens, [resolve(tokens, parse(pattern)) for pattern in patterns])


@takes(lambda tokens, pattern: seconds(tokens, [pattern]))
def find(tokens: Tokens, pattern: str) -> Matches:
    """Where a word, phrase or pattern occurs. Stop words are found too."""
    return find_each(tokens, [pattern])[0]


def is_plain(pattern: str) -> bool:
    """Whether it is only a word or a phrase."""
    phrases = parse(pattern)
    return len(phrases) == 1 and all(len(s) == 1 and s[0][0].kind == "plain" for s in phrases[0])


def terms_meant(tokens: Tokens, text: str) -> list[str]:
    return [term_meant(tokens, word) for word in tokens.analyzer.read(text)]


def _exactly(attribute: str, word: str) -> str:
    return f'[{attribute}="' + pl.escape_regex(word).replace('"', r"\"") + '"]'


def for_spelling(tokens: Tokens, form: str) -> str:
    """The pattern that finds one of `Matches.forms`, and no other word with its stem."""
    if tokens.unstemmed is tokens:
        return for_term(tokens, form, adjacent=True)
    return " ".join(_exactly("word", word) for word in form.split())


def for_term(tokens: Tokens, term: str, adjacent: bool = False) -> str:
    """The pattern that finds a term of a table: a word, a stem, or a run of them.

    Tables of terms form runs once stop words are gone, unless they count `adjacent` words.
    """

    def exactly(word: str) -> str:
        if (
            word != GAP
            and not re.search(r"[*?|\[\\]|^/", word)
            and terms_meant(tokens, word) == [word]
        ):
            return word
        if word not in tokens.unfiltered.index:
            return re.sub(r"[*?|\[\\/~]", r"\\\g<0>", word)
        return _exactly("term", word)

    words = term.split()
    gaps = not adjacent and tokens.unfiltered is not tokens and set(words) <= tokens.index.keys()
    return (f" {GAP} " if gaps else " ").join(map(exactly, words))


def with_possessive(tokens: Tokens, pattern: str) -> tuple[str, int]:
    """The pattern widened to its last word's possessive, and how many matches that adds."""
    if not is_plain(pattern) or not (words := tokens.analyzer.read(pattern)):
        return pattern, 0
    full, owner = tokens.unfiltered, f"{words[-1].spelling}'s"
    # A stemmer joins the two already; "it's" and "he's" are no possessives.
    is_pronoun = owner.lower()[:-2] in _CONTRACTED
    if is_pronoun or owner not in full.index or not pattern.strip()[-1].isalnum():
        return pattern, 0
    wider = f"{pattern.strip()}|{pattern.split()[-1]}'s"
    return wider, len(find(tokens, wider)) - len(find(tokens, pattern))
