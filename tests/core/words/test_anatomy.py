import warnings

import lexiscope
from lexiscope.core.runtime.results import empty_memory
from tests.support.maths import STRICT, no_downloads, tokens_of  # noqa: F401

pytestmark = STRICT


def test_word_forms():
    forms = lexiscope.word_forms("The ponies", tokens_of(["x"]).analyzer)
    assert forms.rows() == [("the", "the", "the", True), ("ponies", "poni", "pony", False)]


def test_word_forms_follow_the_language():
    forms = lexiscope.word_forms("chevaux", tokens_of(["x"], language="french").analyzer)
    assert forms.rows() == [("chevaux", "cheval", "cheval", False)]
    forms = lexiscope.word_forms("ฉัน", tokens_of(["x"], language="thai").analyzer)
    assert forms.columns == ["Token", "Stop word"]


def test_tags_agree_with_nltk(nltk_data):
    import nltk

    text = "Mr. Lee can't swim. The dogs barked loudly!"
    sentences = map(nltk.word_tokenize, nltk.sent_tokenize(text))
    expected = [pair for words in sentences for pair in nltk.pos_tag(words)]
    assert lexiscope.tag(text).words == expected


def test_textblob_tags_when_nltk_cannot_be_downloaded(monkeypatch):
    monkeypatch.setattr("nltk.data.path", [])
    monkeypatch.delenv("NLTK_DATA", raising=False)
    empty_memory()
    # TextBlob leaves its lexicon's file open.
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        tagged = lexiscope.tag("The dog is happy.")
    assert tagged.tagger.startswith("TextBlob")
    assert [tag for _, tag in tagged.words] == ["DT", "NN", "VBZ", "JJ", "."]
    assert tagged.counts()["Count"].sum() == 5
