import pandas as pd
import polars as pl
import pytest

import lexiscope
from lexiscope.core.classification.labels import label_columns, thresholds, usual_threshold


@pytest.mark.parametrize(
    ("values", "threshold"),
    [
        (["1", "4,5", "2", "5"], 4),
        ([f"{n}.0 out of 5 stars" for n in (1, 5, 3, 4)], 4),
        (["1/5", "4/5", "3/5", "5/5"], 4),
        (["900", "12,500", "1,200", "130,000"], 10_000),
        (["below 4", "4 or more", "2", "5"], 4),
    ],
)
def test_numbers_are_read_as_people_write_them(values, threshold):
    labels = lexiscope.make_labels([*values, None, "N/A", "soon"], threshold)
    assert labels.classes == [f"below {threshold}", f"{threshold} or more"]
    assert labels.codes.tolist() == [0, 1, 0, 1, -1, -1, -1]
    assert labels.skipped == {"N/A": 1, "soon": 1}


def test_where_a_column_can_be_cut():
    assert thresholds(pl.Series(["1", "5", "4,5", None, "2", "N/A", "1"])) == [2, 4.5, 5]
    assert thresholds(pl.Series(["900", "12,500", "1,200"])) == [1200, 12500]
    assert thresholds(pl.Series(["1", "2", "3", "3", "99"]), ["99"]) == [2, 3]
    assert thresholds(pl.Series(["1", "2", "3", "4"])) == []
    corrected = pl.Series(["1", "2", "3", "3", "below 2", "2 or more"])
    assert usual_threshold(corrected, thresholds(corrected)) == 2


def test_any_value_can_mean_no_label():
    values = ["EU", "NA", "-", "unknown", "EU", "AS"]
    assert lexiscope.make_labels(values).classes == ["AS", "EU", "unknown"]
    assert lexiscope.make_labels(values, missing=["-", "unknown"]).classes == ["AS", "EU", "NA"]
    assert lexiscope.make_labels(pd.Series([1, None, 0], dtype="Int64")).codes.tolist() == [
        1,
        -1,
        0,
    ]


def test_the_order_of_classes():
    assert lexiscope.make_labels(["good", "poor"]).classes == ["poor", "good"]
    assert lexiscope.make_labels(["10", "9", "10.0", "9"]).codes.tolist() == [1, 0, 1, 0]
    swapped = lexiscope.make_labels(["good", "poor", None], positive="poor")
    assert (swapped.classes, swapped.codes.tolist()) == (["good", "poor"], [0, 1, -1])


def test_the_likeliest_label_column_comes_first():
    columns = {"id": range(6), "town": "aabbcc", "Stars": "151515", "same": "xxx-xx"}
    corpus = lexiscope.Corpus.from_texts(["a"] * 6, metadata=columns)
    assert label_columns(corpus) == ["Stars", "town"]


def test_a_column_that_sets_one_document_apart_is_not_proposed():
    corpus = lexiscope.Corpus.from_texts(list("abcdef"))
    corpus = corpus.with_column("load", list("xxxxxy")).with_column("town", list("xxxxyy"))
    assert label_columns(corpus) == ["town"]
