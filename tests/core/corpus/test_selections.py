import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiscope import Corpus, InputError, selected
from lexiscope.core.corpus.selections import spell_selection

CORPUS = Corpus.from_texts(["x"] * 41)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.sets(st.integers(0, 19), min_size=1))
def test_a_selection_made_under_a_filter_names_the_same_documents_without_it(positions):
    spelled = spell_selection(CORPUS.take(range(1, 41, 2)), list(positions))
    assert selected(CORPUS, spelled).row.tolist() == sorted(2 * at + 2 for at in positions)


@pytest.mark.parametrize(
    "spelled", ["", "41-é", "41-AAAA", spell_selection(CORPUS.without([0]), [3])]
)
def test_a_damaged_or_foreign_selection_is_refused(spelled):
    with pytest.raises(InputError, match="remove it"):
        selected(CORPUS, spelled)
