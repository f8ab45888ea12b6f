"""Where sentences end. Rules, not a trained model: nothing to download, the same everywhere."""

import polars as pl

from .languages import language_named

CLOSERS = r"""["'”’»)\]」』）]"""
_SHORT_FORMS = (
    "mr|mrs|ms|messrs|dr|prof|rev|hon|st|mt|jr|sr|gen|col|capt|lt|sgt|gov|sen|rep|mme|mlle|"
    "vs|cf|viz|fig|vol|pp|approx|dept|inc|ltd|corp|jan|feb|aug|sept|oct|nov|dec"
)
_BLANK_LINE = r"\n[^\S\n]*\n\s*"
# Unicode's sentence terminals. Burmese ၊ is among them, though it is a comma.
_STOP = r"[\p{Sentence_Terminal}…។៕།--၊]"
# These need no space after them.
_TIGHT_STOP = r"(?:[。！？｡።፧։။។៕]|፡፡)"
_THAI_OR_LAO = r"[\p{Thai}\p{Lao}--[ๆໆฯ]]"


def abbreviation(short_forms: str = "") -> str:
    """A known short form, an initial other than "I", or dotted letters such as "U.S." and "e.g."."""
    known = "|".join([_SHORT_FORMS, *short_forms.split()])
    return rf"""(?:^|[\s"“(\[-])(?:(?i:{known})\.|[\p{{Lu}}--I]\.|(?:\p{{L}}\.){{2,}})"""


def sentence_rule(language: str) -> tuple[str, pl.Expr]:
    """A pattern for text up to anything that might end a sentence, and which such `text`s start one."""
    facts = language_named(language)
    ends = [
        # French sets a space inside its quotation marks.
        rf"[{_STOP}{facts.sentence_ends}]+(?:[ \xa0\u202f]»|{CLOSERS}*)\s+",
        rf"{_TIGHT_STOP}+{CLOSERS}*\s*",
        r"\p{Ethiopic} ?::\s*",
        # Thai and Lao have no full stop: a space after a long run of letters stands for it.
        rf"{_THAI_OR_LAO}{{20}}\s+",
        _BLANK_LINE,
        r"\z",
    ]
    candidate = pl.col("text")
    before = candidate.shift()
    # A lower-case word after a plain full stop does start one: many corpora are all lower case.
    goes_on = before.str.contains(rf"(?:{CLOSERS}|\.\.|…|\betc\.)\s+$") & candidate.str.contains(
        r"^\p{Ll}"
    )
    ordinal = r"|(?:^|\s)[0-9]{1,2}\." if facts.ordinal_stops else ""
    abbreviated = before.str.contains(rf"(?:{abbreviation(facts.short_forms)}{ordinal})\s+$")
    starts = before.str.contains(rf"{_BLANK_LINE}$") | ~(abbreviated | goes_on)
    return rf"(?s).+?(?:{'|'.join(ends)})", starts
