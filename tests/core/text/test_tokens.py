import re
import unicodedata
from pathlib import Path

import numpy as np
import pytest
import simplemma
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nltk.stem.snowball import SnowballStemmer
from nltk.tokenize import NLTKWordTokenizer

import lexiscope
from lexiscope.core.text import stemming
from lexiscope.core.text.passages import Original
from lexiscope.core.text.tokenizers import TOKENIZERS
from tests.support.maths import STRICT, any_text, no_downloads, random_texts, tokens_of  # noqa: F401

pytestmark = STRICT


def words(text, **options):
    return tokens_of([text], **options).words(0)


@given(st.lists(st.text("abCDéß19_'-.,! \n\t\xa0", max_size=40), min_size=1, max_size=6))
def test_words_match_a_plain_regex(texts):
    tokens = tokens_of(texts)
    expected = [re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower()) for text in texts]
    assert [tokens.words(row) for row in range(len(texts))] == expected
    assert tokens.vocabulary.to_list() == sorted({word for row in expected for word in row})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("हिंदी एक भाषा है।", "हिंदी एक भाषा है"),
        ("తెలుగు ఒక భాష.", "తెలుగు ఒక భాష"),
        ("ฉันรักภาษาไทย", "ฉัน รัก ภาษา ไทย"),
        ("我喜欢北京。Python很好", "我 喜欢 北京 python 很 好"),
        ("私は東京に行く。", "私 は 東京 に 行く"),
        (unicodedata.normalize("NFD", "私がテレビを見る"), "私 が テレビ を 見る"),
        ("Don’t ‘quote’ don't", "don't quote don't"),
        ("cafe\u0301 CAFÉ", "café café"),
        ("ﬁnal oﬃce Ｗｉｄｅ", "final office wide"),
        ("Congreſs col·lecció", "congress col·lecció"),
        ("co\xadop\xaderate end\xad", "cooperate end"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("İstanbul ΟΔΟΣ", "istanbul οδος"),
        ("I ❤\ufe0f a_b 3.5", "i ❤ a b 3 5"),
    ],
)
def test_words_stay_whole_in_any_script(text, expected):
    assert words(text) == expected.split()


def test_the_white_space_tokeniser_trusts_the_text():
    text = "我喜欢 北京\u3000A-b, c"
    assert words(text, tokenizer="whitespace") == ["我喜欢", "北京", "a-b,", "c"]


@pytest.mark.parametrize("tokenizer", ["whitespace", "nltk"])
def test_an_invisible_token_is_not_an_empty_term(tokenizer):
    assert words("a \xad \ufe0f", tokenizer=tokenizer) == ["a", "\xad", "\ufe0f"]


def test_the_nltk_tokeniser_across_its_batches(monkeypatch):
    monkeypatch.setattr("lexiscope.core.text.tokenizers._CHUNKS_A_CALL", 2)
    text = "''Oh, it isn't (so) \"far\"."
    expected = NLTKWordTokenizer().tokenize(f" {text}")
    assert words(text, tokenizer="nltk", lowercase=False) == expected


def test_stop_words_of_each_kind(nltk_data):
    text = "The cat isn’t good"
    assert words(text, stop_words="english", lowercase=False) == ["cat", "good"]
    assert words(text, stop_words=["CAT", "isn’t"]) == ["the", "good"]
    assert words(text, stop_words="english", extra_stop_words=["good"]) == ["cat"]
    assert words(text, extra_stop_words="good cat") == ["the", "isn't"]
    assert words("Der Hund und die Katze", stop_words="nltk-german") == ["hund", "katze"]


def test_every_stemmer_loads():
    for name in stemming.STEMMERS:
        assert len(words("running s 7", stem=name)) == 3


@pytest.mark.parametrize(
    ("language", "text"),
    [("english", "running ponies"), ("german", "katzen laufen"), ("russian", "книгами читали")],
)
def test_stems_agree_with_nltk(language, text):
    assert words(text, stem=language) == list(map(SnowballStemmer(language).stem, text.split()))


def test_nltks_own_stemmers():
    from nltk.stem import PorterStemmer

    text = "dying skies generously added university news"
    for name, theirs in (("porter", PorterStemmer()), ("english", SnowballStemmer("english"))):
        expected = list(map(theirs.stem, text.split()))
        assert words(text, stem=f"nltk-{name}") == expected != words(text, stem=name)


def test_half_a_surrogate_pair_is_no_error():
    tokens = tokens_of(["cat \ud83d dog"], stop_words=["\ud83d"], extra_stop_words="dog\ud83d")
    assert tokens.words(0) == tokens.analyzer.terms("cat\ud83d dog") == ["cat", "dog"]
    assert lexiscope.word_forms("cat \ud83d", tokens.analyzer)["Token"].to_list() == ["cat"]


def test_lemmas():
    assert words("The mice were running", lemmas="english")[:3] == ["the", "mouse", "be"]
    shipped = {path.stem for path in Path(simplemma.__file__).parent.rglob("*.plzma")}
    assert set(stemming.LEMMA_LANGUAGES.values()) == shipped


@pytest.mark.parametrize(
    "option", ["stop_words", "stem", "lemmas", "tokenizer", "language", "leave_out"]
)
def test_an_unknown_name_lists_the_choices(option):
    with pytest.raises(lexiscope.InputError, match="use one of"):
        words("cat", **{option: "klingon"})


@pytest.mark.parametrize(
    "sentences",
    [
        ["Good muffins cost $3.88 (roughly 3,36 euros) in New York.", "Please buy me two!"],
        ['"I can\'t," said Mr. Smith, "and they\'ll say I cannot."', "It's the dogs' -- isn't it?"],
        ["The U.S. economy grew 3.5%; wait... gonna see: 10:30.", "(So did I.)"],
        ["Ask Dr.\xa0J.\xa0Lee now.", "He knows the border, and borderx."],
    ],
)
@pytest.mark.parametrize("space", [" ", "\n", "\xa0"])
def test_the_nltk_tokeniser_agrees_with_nltk_on_each_sentence(sentences, space):
    expected = [word for sentence in sentences for word in NLTKWordTokenizer().tokenize(sentence)]
    assert words(space.join(sentences), tokenizer="nltk", lowercase=False) == expected


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@given(text=any_text, lowercase=st.booleans())
@example(text="a\x1cb end.\xa0Next ''so", lowercase=True)
def test_a_query_reads_as_the_corpus_does(tokenizer, text, lowercase):
    options = {"stop_words": ["a"], "stem": "english", "lowercase": lowercase}
    tokens = tokens_of(["other words", text], tokenizer=tokenizer, **options)
    assert tokens.analyzer.terms(text) == tokens.words(1)
    assert all(tokens.vocabulary)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@settings(max_examples=150)
@given(text=any_text, step=st.integers(1, 5))
@example(text="ȺȺȺ,éé İİab-éé \u212a\u212a,éé", step=1)
@example(text="\"a``b ''c o’d'e", step=2)
def test_pieces_tile_the_text(tokenizer, text, step):
    original = Original(tokens_of([" x ", text], tokenizer=tokenizer), 1)
    starts = range(0, max(original.length, 1), step)
    pieces = [piece for at in starts for piece in original.pieces(at, at + step)]
    assert "".join(piece.text for piece in pieces) == text
    assert [p.position for p in pieces if p.position >= 0] == list(range(original.length))


@pytest.mark.parametrize(
    ("tokenizer", "text", "expected"),
    [
        ("words", " Don’t ﬁx 北京欢迎你", ["Don’t", "ﬁx", "北京", "欢迎", "你"]),
        ("nltk", '"Don’t," I', ['"', "Do", "n’t", ",", '"', "I"]),
        ("sklearn", "ȺȺ,Éé a BB", ["ȺȺ", "Éé", "BB"]),
    ],
)
def test_pieces_are_the_words_as_written(tokenizer, text, expected):
    pieces = Original(tokens_of([text], tokenizer=tokenizer), 0).pieces(0, 99)
    assert [piece.text for piece in pieces if piece.position >= 0] == expected


def test_a_corpus_that_crosses_the_thread_batches(monkeypatch):
    monkeypatch.setattr("lexiscope.core.runtime.arrays.THREADS", 4)
    texts = ["", *random_texts(3000, vocabulary=5000, longest=200), "", " "]
    texts[1500:1500] = ["", "w1 " * 150_000, ""]
    tokens = tokens_of(texts)
    assert tokens.lengths.tolist() == [len(text.split()) for text in texts]
    assert tokens.vocabulary.gather(tokens.ids).to_list() == " ".join(texts).split()
    assert np.array_equal(tokens.counts.sum(axis=1), tokens.lengths)


def test_missing_values_are_blank():
    values = ["cat", None, float("nan"), 7]
    corpus = lexiscope.Corpus.from_texts(values, metadata={"kind": values})
    assert corpus.texts == ["cat", "", "", "7"]
    assert corpus.metadata == {"kind": ["cat", None, None, "7"]}


def test_filtering_and_joining_keep_rows_together():
    corpus = lexiscope.Corpus.from_texts(["a", "b", "c"], metadata={"year": [10, 9, 10]})
    assert corpus.groupings() == {"year": ["9", "10"]}
    assert corpus.where({"year": ["10"]}).titles == ["Document 1", "Document 3"]
    joined = lexiscope.Corpus.join([corpus.without([0]), lexiscope.Corpus.from_texts(["d"])])
    assert (joined.texts, joined.metadata) == (["b", "c", "d"], {"year": ["9", "10", None]})
