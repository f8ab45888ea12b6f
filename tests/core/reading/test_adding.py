from lexiscope import Corpus, add_texts
from lexiscope.core.reading.adding import next_number
from lexiscope.core.text.splitting import pasted
from tests.support.documents import corpus_of


def test_numbers_go_on_from_the_highest_after_a_removal():
    loaded = pasted("a\nb\nc").without([0])
    both = add_texts(loaded, pasted("d", first_number=next_number(loaded)), "Pasted", "Pasted")
    assert both.titles == ["Document 2", "Document 3", "Document 4"]
    assert both.metadata == {"load": ["Pasted", "Pasted", "Pasted (2)"]}


def test_titles_stay_distinct_and_each_load_keeps_its_name():
    table = corpus_of("a.csv", "text,n\nOne,1\n,2")
    three = add_texts(add_texts(table, table, "b.csv", "a.csv"), table, "c.csv", "unused")
    assert three.titles == ["Row 1", "Row 1 (2)", "Row 1 (3)"]
    assert three.metadata["load"] == ["a.csv", "b.csv", "c.csv"]
    assert len(three.left_out) == 3


def test_the_users_own_column_of_that_name_is_kept():
    table = corpus_of("a.csv", "text,load\nOne,heavy")
    both = add_texts(add_texts(Corpus.from_texts(["a"]), Corpus.from_texts(["b"])), table, "a.csv")
    assert both.metadata == {"load": [None, None, "heavy"], "load (2)": ["First", "Added", "a.csv"]}
    assert add_texts(both, table, "b.csv").metadata["load (2)"][2:] == ["a.csv", "b.csv"]
