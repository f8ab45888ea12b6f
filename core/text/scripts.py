"""Scripts that are written without spaces, and spellings that differ only in their encoding."""

import re
import unicodedata

import polars as pl

HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u30fa\u30fc-\u30ff\uff66-\uff9f"
THAI_LAO_BURMESE_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
UNSPACED = f"[{HAN}{KANA}{THAI_LAO_BURMESE_KHMER}]"
# Arabic and Hebrew vowel marks and the Arabic stretching line, which writers may leave out.
OPTIONAL_MARKS = "[\u064b-\u0652\u0670\u0640\u05b0-\u05bc\u05c1\u05c2]"

_UNSPACED_RUN = re.compile(f"{UNSPACED}+")
_TAG_SIGNS, _LONGEST_TAG = ("#", "@"), 12
_ONLY_HAN = re.compile(f"[{HAN}]+")
# Ligatures, Arabic presentation forms, and full- and half-width letters.
_COMPATIBILITY = re.compile("[\u0132\u0133\ufb00-\ufc5d\ufe80-\ufefc\uff10-\uff9f]")
_PLAINER = {"’": "'", "\xad": "", "\u2060": "", "\ufe0f": "", "ſ": "s", "ʼ": "'"}


def is_japanese(chunks: pl.Series) -> bool:
    """Japanese and Chinese share characters, but only Japanese has much kana among them."""
    kana, han = (chunks.str.count_matches(f"[{script}]").sum() for script in (KANA, HAN))
    return bool(kana > han / 5)


def space_out(text: str, japanese: bool, space: str = " ") -> str:
    """Put spaces between the words of scripts that have none."""

    def segment(run: re.Match[str]) -> str:
        if text[run.start() - 1 : run.start()] in _TAG_SIGNS and len(run[0]) <= _LONGEST_TAG:
            return run[0]
        if not japanese and _ONLY_HAN.fullmatch(run[0]):
            import rjieba

            words = rjieba.cut(run[0])
        else:
            from icu4py.breakers import WordBreaker

            words = list(WordBreaker(run[0], "ja"))  # ICU picks its dictionary by script.
        return space.join(["", *words, ""])

    return _UNSPACED_RUN.sub(segment, text)


def lower(text: str, dotless_i: bool = False) -> str:
    return (text.replace("I", "ı") if dotless_i else text).replace("İ", "i").lower()


def normalise(words: list[str], lowercase: bool, dotless_i: bool = False) -> list[str]:
    """One spelling for each word. Joining them lets every step run once, in C."""
    text = "\n".join(words)
    if not text.isascii():
        for fancy, plain in _PLAINER.items():
            text = text.replace(fancy, plain)
        text = _COMPATIBILITY.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", text)
    if lowercase:
        text = lower(text, dotless_i)
    spelled = text.split("\n") if words else []
    # Some tokenisers make a token of a lone soft hyphen, and no term may be empty.
    return (
        [new or old for new, old in zip(spelled, words, strict=True)] if "" in spelled else spelled
    )
