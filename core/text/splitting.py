"""Cut documents into smaller ones that remember their source and position."""

from collections.abc import Mapping

import polars as pl

from ..corpus.documents import Corpus, check_document_count
from ..runtime.errors import InputError, choose
from .scripts import UNSPACED, is_japanese, space_out
from .sentences import CANDIDATE, starts_sentence

# Each unit's label, and the word for one piece in a title.
UNITS = {
    "files": ("Whole texts", ""),
    "paragraphs": ("Paragraphs", "paragraph"),
    "sentences": ("Sentences", "sentence"),
    "lines": ("Lines", "line"),
    "words": ("Runs of words", "part"),
    "headings": ("At a heading", "section"),
}
_LINE = r"[^\r\n]*(?:\r\n|[\r\n])|[^\r\n]+"
_TEXT = pl.col("text")
# A code point that Unicode keeps out of texts, to mark words where there are no spaces.
_WORD_END = "\ufdd0"


def _is_heading(line: pl.Expr, heading: str) -> pl.Expr:
    # Not lower case unless it was typed so: a wrapped line may well begin with "chapter".
    forms = "|".join(map(pl.escape_regex, {heading, heading.upper(), heading.capitalize()}))
    whole_word = r"(?:[^\p{L}]|$)" if heading[-1].isascii() and heading[-1].isalpha() else ""
    return line.str.contains(rf"^[\s#]*(?:{forms}){whole_word}") & (line.str.len_chars() < 120)


def _rule(by: str, words: int, heading: str) -> tuple[str, pl.Expr]:
    """A pattern that cuts a text into scraps, and which scraps start a new piece."""
    blank = ~_TEXT.str.contains(r"\S")
    # Word processors save a paragraph as one long line, with no blank line after it.
    unwrapped = (~blank.any() & (_TEXT.str.len_chars().max() > 200)).over("row")
    return {
        "paragraphs": (_LINE, blank.shift() | unwrapped),
        "sentences": (CANDIDATE, starts_sentence(_TEXT)),
        "lines": (_LINE, pl.lit(True)),
        "words": (
            rf"[^\s{_WORD_END}]+[\s{_WORD_END}]*",
            pl.int_range(pl.len()).over("row") % words == 0,
        ),
        "headings": (_LINE, _is_heading(_TEXT, heading)),
    }[by]


def cut(text: pl.Series, by: str, words: int = 200, heading: str = "CHAPTER") -> pl.DataFrame:
    """The pieces' `text`, each with the `row` that it came from."""
    scrap, starts = _rule(by, words, heading)
    if by == "words" and len(rows := text.str.contains(UNSPACED).arg_true()):
        japanese = is_japanese(unspaced := text.gather(rows))
        text = text.clone().scatter(rows, [space_out(own, japanese, _WORD_END) for own in unspaced])
    scraps = pl.LazyFrame({"text": text}).with_row_index("row")
    scraps = scraps.with_columns(_TEXT.str.extract_all(scrap)).explode("text").drop_nulls()
    piece = (starts | pl.col("row").is_first_distinct()).cum_sum().alias("piece")
    return (
        scraps.collect(engine="streaming")
        .with_columns(piece)
        .group_by("piece", maintain_order=True)
        .agg(pl.col("row").first(), _TEXT.str.join())
        .select("row", _TEXT.str.replace_all(_WORD_END, "", literal=True).str.strip_chars())
        .filter(_TEXT != "")
    )


def _sections(text: pl.Series, heading: str) -> pl.DataFrame:
    first_line = _TEXT.str.extract(r"^([^\r\n]*)")
    name = pl.when(_is_heading(first_line, heading)).then(first_line.str.strip_chars("# \t"))
    # Each volume of a novel may have its own chapter I.
    repeat = pl.int_range(1, pl.len() + 1).over("row", "section")
    again = pl.when(repeat > 1).then(pl.format(" ({})", repeat)).otherwise(pl.lit(""))
    named = cut(text, "headings", heading=heading).with_columns(section=name)
    return named.with_columns(section=pl.col("section") + again)


def _free_name(name: str, taken: Mapping[str, object]) -> str:
    return _free_name(f"{name}_", taken) if name in taken else name


def split(corpus: Corpus, by: str, *, words: int = 200, heading: str = "CHAPTER") -> Corpus:
    """Pieces keep their source's metadata, and gain `source`, `position` and maybe `section`."""
    _, noun = choose(UNITS, by, "way to split")
    heading = heading.strip()
    if by == "files":
        return corpus
    if words < 1 or not heading:
        raise InputError("Give at least one word a run, and the word that headings start with.")
    pieces = _sections(corpus.text, heading)
    has_sections = pieces["section"].count() > 0
    if by == "headings" and not has_sections:
        raise InputError(
            f"No line starts with “{heading}”: type the word that headings start with."
        )
    if by != "headings":
        smaller = cut(pieces["text"], by, words)
        pieces = pieces[smaller["row"]].with_columns(smaller["text"])
    check_document_count(len(pieces))

    position = pl.int_range(1, pl.len() + 1).over("row").cast(pl.String)
    place = pl.concat_str(
        pl.col("source"),
        pl.col("section"),
        pl.when(pl.col("section").is_null() | (by != "headings")).then(f"{noun} " + position),
        separator=", ",
        ignore_nulls=True,
    )
    pieces = pieces.with_columns(source=corpus.title.gather(pieces["row"]), position=position)
    fields = {name: column.gather(pieces["row"]) for name, column in corpus.fields.items()}
    for name in ["source", "position", *(["section"] if has_sections else [])]:
        fields[_free_name(name, fields)] = pieces[name]
    return Corpus(pieces["text"], pieces.select(place).to_series(), fields, corpus.left_out)


def pasted(text: str, by: str = "lines", first_number: int = 1) -> Corpus:
    """One text as documents, titled by number."""
    choose(UNITS, by, "way to split")
    whole = pl.Series([text.strip()] if text.strip() else [], dtype=pl.String)
    texts = whole if by == "files" else cut(whole, by)["text"]
    numbers = range(first_number, first_number + len(texts))
    return Corpus.from_texts(texts, [f"Document {number}" for number in numbers])
