"""Where sentences end. Rules, not a trained model: nothing to download, the same everywhere."""

import polars as pl

CLOSERS = r"""["'”’»)\]」』）]"""
_SHORT_FORMS = (
    "mr|mrs|ms|messrs|dr|prof|rev|hon|st|mt|jr|sr|gen|col|capt|lt|sgt|gov|sen|rep|mme|mlle|"
    "vs|cf|viz|fig|vol|pp|approx|dept|inc|ltd|corp|jan|feb|aug|sept|oct|nov|dec"
)
# A known short form, an initial other than "I", or dotted letters such as "U.S." and "e.g.".
ABBREVIATION = rf"""(?:^|[\s"“(\[-])(?:(?i:{_SHORT_FORMS})\.|[\p{{Lu}}--I]\.|(?:\p{{L}}\.){{2,}})"""
_BLANK_LINE = r"\n[^\S\n]*\n\s*"

# Text up to anything that might end a sentence.
CANDIDATE = rf"(?s).+?(?:[.!?…।॥؟۔]+{CLOSERS}*\s+|[。！？]+{CLOSERS}*\s*|{_BLANK_LINE}|\z)"


def starts_sentence(candidate: pl.Expr) -> pl.Expr:
    before = candidate.shift()
    # A lower-case word after a plain full stop does start one: many corpora are all lower case.
    goes_on = before.str.contains(rf"(?:{CLOSERS}|\.\.|…|\betc\.)\s+$") & candidate.str.contains(
        r"^\p{Ll}"
    )
    abbreviated = before.str.contains(rf"{ABBREVIATION}\s+$")
    return before.str.contains(rf"{_BLANK_LINE}$") | ~(abbreviated | goes_on)
