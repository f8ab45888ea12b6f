import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.core.text import kinds, tokenizers
from lexiscope.core.text.passages import Original
from tests.support.maths import tokens_of

TWEET = "@United 2 late😡😡 #Fail, see https://t.co/Ab1. Or me@x.co.uk"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TWEET, "@united 2 late 😡 😡 #fail see https://t.co/ab1 or me@x.co.uk"),
        ("(www.a.org/b_(c)), amazon.com! t.co/x", "www.a.org/b_(c) amazon.com t.co/x"),
        ("C# #1 a@b U.S./Japan end.Then Echo™", "c 1 a b u s japan end then echo"),
        ("👨‍👩‍👧🇫🇷🇩🇪👍🏽 ❤️❤", "👨‍👩‍👧 🇫🇷 🇩🇪 👍🏽 ❤ ❤"),
        ("#東京 に行く。http://a.jp/x私は", "#東京 に 行く http://a.jp/x 私 は"),
    ],
)
def test_links_tags_and_emoji_are_tokens(text, expected):
    tokens = tokens_of([text])
    assert tokens.words(0) == tokens.analyzer.terms(text) == expected.split()
    assert "".join(piece.text for piece in Original(tokens, 0).pieces(0, 99)) == text


@pytest.mark.parametrize(
    ("kind", "gone"),
    [
        ("links", {"https://t.co/ab1", "me@x.co.uk"}),
        ("mentions", {"@united"}),
        ("numbers", {"2"}),
        ("emoji", {"😡"}),
    ],
)
def test_each_kind_can_be_left_out(kind, gone):
    tokens = tokens_of([TWEET], leave_out=[kind])
    assert set(tokens.unfiltered.words(0)) - set(tokens.words(0)) == gone
    assert tokens.analyzer.terms(TWEET) == tokens.words(0)


def test_names_are_not_stemmed():
    assert tokens_of(["@jets #cats a.com/dogs cats"], stem="english").words(0) == [
        *["@jets", "#cats", "a.com/dogs", "cat"]
    ]


def test_raw_text_without_some_kinds():
    bare = kinds.without(pl.Series([TWEET + " mp3"]), kinds.KINDS)
    assert bare[0].split() == ["late", "#Fail,", "see", ".", "Or", "mp3"]


_BITS = [*"aZ9'.:/@#_-`{[", "www", "WWW.", ".com", ".co/", "http://", "é", "😡"]


@given(st.lists(st.lists(st.sampled_from(_BITS), max_size=7).map("".join), max_size=8))
def test_the_short_cuts_find_what_the_whole_pattern_does(chunks):
    for column in (pl.Series(chunks + ["plain"] * 400), pl.Series(chunks + ["é"] * 40)):
        expected = column.str.extract_all(tokenizers._TOKEN).to_list()
        assert tokenizers.TOKENIZERS["words"].split(column).to_pylist() == expected


def test_a_chain_of_dotted_words_is_no_host():
    words = tokens_of(["a." * 2000 + "my-site.com"]).words(0)
    assert words == ["a"] * 1996 + ["a.a.a.a.my-site.com"]
