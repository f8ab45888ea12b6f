"""Hyphens at the ends of printed lines: part of a compound, or the mark of a broken word."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from .text import strings

# Stands for such a hyphen and its line end. It is what pdfium writes there.
HYPHEN = "\ufffe"
_LAST_WORD = re.compile(r"(-?)(\w*)$")
_FIRST_WORD = re.compile(r"\w*")
_LONGEST_WORD = 40
_LONG_TEXT = 1000  # words
# Compounds whose closed spelling is rare, though a dictionary may list it.
_COMPOUNDING = frozenset({"well", "ill", "self", "half", "long", "short", "high", "low", "so"})
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder"})


class _Break(NamedTuple):
    left: str
    right: str
    in_compound: bool  # as in "out-of-the-" and "way"


def mend_hyphens(text: str) -> str:
    """The document's own spelling elsewhere decides; failing that, an English dictionary does."""
    pieces = text.split(HYPHEN)
    if len(pieces) == 1:
        return text
    breaks = []
    for before, after in pairwise(pieces):
        last, first = _LAST_WORD.search(before[-_LONGEST_WORD:]), _FIRST_WORD.match(after)
        assert last and first
        in_compound = bool(last[1]) or after.startswith("-", first.end())
        breaks.append(_Break(last[2], first[0], in_compound))
    words = strings(pieces).str.to_lowercase().str.extract_all(r"\w+(?:-\w+)*").explode()
    wanted = {f"{b.left}{joint}{b.right}".lower() for b in breaks for joint in ("", "-")}
    used = Counter(dict(words.filter(words.is_in([*wanted, "the"])).value_counts().iter_rows()))
    is_english = used["the"] > len(words) / 100 or (
        len(words) < 200 and text.replace(HYPHEN, "").isascii()
    )
    joints = {own: _joint(own, used, is_english) for own in set(breaks)}
    # A long text whose breaks fall between whole words has only real hyphens.
    closed = [own for own, joint in joints.items() if not joint]
    if (
        is_english
        and len(words) > _LONG_TEXT
        and sum(map(_is_two_words, closed)) > 0.6 * len(closed)
    ):
        joints |= {own: "-" for own in closed if not used[(own.left + own.right).lower()]}
    return "".join(map(str.__add__, pieces, [*(joints[own] for own in breaks), ""]))


def _is_two_words(at: _Break, shortest: int = 2) -> bool:
    from simplemma import is_known

    return all(
        len(part) >= shortest and is_known(part.lower(), "en") for part in (at.left, at.right)
    )


def _joint(at: _Break, used: Counter[str], is_english: bool) -> str:
    from simplemma import is_known

    left, right = at.left.lower(), at.right.lower()
    closed, hyphenated = used[left + right], used[f"{left}-{right}"]
    if not (left and right) or left[-1].isdigit() or right[0].isdigit():
        return "-"
    if closed != hyphenated:
        return "" if closed > hyphenated else "-"
    # "anti-American" and "DNA-based", but not a word in capitals.
    if at.right[0].isupper() != (len(left) > 1 and at.left.isupper()):
        return "-"
    is_word = is_english and is_known(left + right, "en")
    if right in _CONJUNCTIONS and not is_word:
        return "- "
    if not is_english:
        return ""
    if is_word:
        return "-" if left in _COMPOUNDING and len(right) > 3 and is_known(right, "en") else ""
    return "-" if _is_two_words(at, 3) or at.in_compound or left in ("non", "ex", "e", "x") else ""
