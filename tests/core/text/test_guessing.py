import lexiscope
from tests.support.maths import tokens_of

ENGLISH = "The war is over, and the men of the war are in the car with their son for the war."
GERMAN = "Der Krieg war lang, und die Leute sind mit dem Zug in die Stadt und auf das Land."
FRENCH = "Le train est dans la gare, et les gens de la ville sont sur le quai avec un chien."


def test_a_mixed_shelf_hides_each_languages_stop_words_but_not_their_lookalikes():
    tokens = tokens_of([ENGLISH, GERMAN, FRENCH], language="english")
    assert set(tokens.content.vocabulary) == {
        *("war", "men", "car", "son"),
        *("krieg", "lang", "leute", "zug", "stadt", "land"),
        *("train", "gare", "gens", "ville", "quai", "chien"),
    }
    assert tokens.content.content is tokens.content


def test_one_language_hides_no_others_words():
    assert not tokens_of([ENGLISH, ENGLISH + " Men die."]).foreign_stop_words


def test_only_english_documents_get_a_reading_ease():
    table = lexiscope.profile(tokens_of([ENGLISH, GERMAN], language="english"))
    assert table["Reading ease"].is_null().to_list() == [False, True]
