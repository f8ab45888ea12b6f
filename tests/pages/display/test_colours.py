from types import SimpleNamespace

from lexiscope import Corpus
from lexiscope.pages.display import colours


def coloured(values, rows):
    pieces = Corpus.from_texts(["x"] * len(values), metadata={"c": values})
    return SimpleNamespace(pieces=pieces, corpus=pieces.take(rows), colour="c")


def test_dates_lie_on_a_scale_that_no_filter_moves():
    texts = coloured(["11-Jan-70", "1-Jan-70", "6-Jan-70"], [2])
    marker = colours.marker(texts, [0])
    assert colours.is_scale(texts)
    assert (marker["cmin"], marker["color"].tolist(), marker["cmax"]) == (0, [5], 10)


def test_ratings_run_from_one_end_of_the_scale_to_the_other():
    texts = coloured(["5", "1", "3", None], range(4))
    shown = [colours.document_colour(texts, row).upper() for row in range(4)]
    assert shown == [colours.SCALE[-1], colours.SCALE[0], colours.SCALE[2], colours.GREY]


def test_the_commonest_categories_get_the_colours():
    texts = coloured([*"abcdefghijklmnopqrstuvwxyz", "z"], [24, 25])
    assert not colours.is_scale(texts) and colours.groups(texts).to_list() == [None, "z"]
