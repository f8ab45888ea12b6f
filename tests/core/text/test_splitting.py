import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexiscope
from lexiscope.core.text.splitting import pasted
from lexiscope.core.words.anatomy import sentences_of
from tests.support.maths import STRICT, any_text, no_downloads  # noqa: F401

pytestmark = STRICT
NOVEL = (
    "Preface.\n\nCHAPTER I\n\nOne. Two\nchapter ends.\n\nCHAPTER II\n\nThree.\n\nCHAPTER I\nFour."
)


@pytest.mark.parametrize("by", ["paragraphs", "sentences", "lines", "words", "headings"])
@given(texts=st.lists(any_text, max_size=3))
def test_splitting_loses_no_text(by, texts):
    corpus = lexiscope.Corpus.from_texts([*texts, NOVEL, "\nCHAPTER 1\n".join(texts)])
    pieces = lexiscope.split(corpus, by, words=2, title_pages=True)
    for title, text in zip(corpus.titles, corpus.texts, strict=True):
        own = [at for at, source in enumerate(pieces.metadata["source"]) if source == title]
        assert "".join("".join(pieces.texts[at] for at in own).split()) == "".join(text.split())
        assert [int(pieces.metadata["position"][at]) for at in own] == [*range(1, len(own) + 1)]


def test_pieces_remember_where_they_were():
    corpus = lexiscope.Corpus.from_texts([NOVEL], ["Emma"], {"source": ["attic"]})
    pieces = lexiscope.split(corpus, "paragraphs")
    assert pieces.texts[2] == "One. Two\nchapter ends."
    assert pieces.titles[2] == "Emma, CHAPTER I, paragraph 3"
    assert (pieces.metadata["source"][2], pieces.metadata["source_"][2]) == ("attic", "Emma")
    sections = lexiscope.split(corpus, "headings").metadata["section"]
    assert sections == ["CHAPTER I", "CHAPTER II", "CHAPTER I (2)"]


@pytest.mark.parametrize(
    ("by", "text", "expected"),
    [
        ("lines", "a\r\n\r\nb\rc\n", ["a", "b", "c"]),
        ("paragraphs", "a\nb\r\n \r\nc", ["a\nb", "c"]),
        ("paragraphs", "x" * 300 + "\ny", ["x" * 300, "y"]),
        ("words", "a " * 201, ["a " * 199 + "a", "a"]),
        ("files", " a\n\nb ", ["a\n\nb"]),
    ],
)
def test_units(by, text, expected):
    assert pasted(text, by).texts == expected


@pytest.mark.parametrize(
    "marked",
    [
        "One.|Two!|Three?|Four",
        "Mr. Smith met Dr. J. Lee in the U.S. on Monday.|It cost 3.50.|So did I.|Fine.",
        '"Why?" she asked.|"Because."|He left... and came back.',
        "Pens, ink, etc. are here, e.g. these.|all lower case .|and again .",
        "यह एक है।|वह दो है।",
        "你好。|再见！|好",
    ],
)
def test_sentence_rules(marked):
    assert sentences_of(marked.replace("|", " ")) == marked.split("|")


def test_a_blank_line_ends_a_sentence_and_a_wrapped_line_does_not():
    assert sentences_of("Title\n\nA wrapped\nline。再见") == ["Title", "A wrapped\nline。", "再见"]


def test_refusals():
    with pytest.raises(lexiscope.InputError, match="No headings were found"):
        lexiscope.split(lexiscope.Corpus.from_texts(["Chapters are long"]), "headings")
    with pytest.raises(lexiscope.InputError, match="no text"):
        lexiscope.split(lexiscope.Corpus.from_texts([" \n", ""]), "sentences")
    with pytest.raises(lexiscope.InputError, match="no text"):
        pasted("  ")


def test_runs_of_words_count_segmented_words():
    pieces = lexiscope.split(lexiscope.Corpus.from_texts(["我来到北京清华大学"]), "words", words=2)
    assert pieces.texts == ["我来到", "北京清华大学"]
