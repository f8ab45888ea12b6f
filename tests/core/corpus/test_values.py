import polars as pl
import pytest

from lexiscope.core.corpus.values import cleaned, read_numbers


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        (["5.0 out of 5 stars", "4/5", "1 star", "4,0 von 5 Sternen"], [5, 4, 1, 4]),
        (["12,500", "1,250,000.5", "7", "1,25,000"], [12500, 1250000.5, 7, 125000]),
        (["4,5", "12,500", "1.250,75", "1.250", "0,125"], [4.5, 12.5, 1250.75, 1250, 0.125]),
        (["-$3.50", "−2", "12 500 €", "40%", "1e-3", ".5"], [-3.5, -2, 12500, 40, 0.001, 0.5]),
        (["N/A", None, "1.2.3", "03/04/2024", "inf", "1e999", "5 cats"], [None] * 7),
        ([None], [None]),
    ],
)
def test_numbers_are_read_as_people_write_them(written, numbers):
    assert read_numbers(pl.Series(written, dtype=pl.String)).to_list() == numbers


def test_marks_for_missing_become_null():
    assert cleaned(pl.Series([" N/A", "", " a ", "none"])).to_list() == [None, None, "a", "none"]
