from datetime import UTC, date, datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiscope.core.corpus.dates import puts_day_first, read_dates

LAST_OF_JULY = [
    *("31-Jul-18", "2018-07-31", "2018/7/31", "31/07/2018", "31.07.18", "July 31st, 2018"),
    *("Tuesday, 31 July 2018", "31 de julio de 2018", "31 juil. 2018", "2018年7月31日"),
    *("20180731", "2018-07-31 00:00:00", "Reviewed in Canada on July 31, 2018"),
]


def test_days_are_read_as_people_write_them():
    assert read_dates(pl.Series(LAST_OF_JULY)).to_list() == [date(2018, 7, 31)] * len(LAST_OF_JULY)


def test_other_things_are_no_dates():
    written = ["31/02/2018", "1.2.10", "May", "12:30", "4/5", "2018-07-31 25:61", "room 3 May 2018"]
    assert read_dates(pl.Series(written)).count() == 0


@pytest.mark.parametrize(
    "written",
    [
        "2015-02-24T19:35:52Z",
        "2015-02-24 11:35:52 -0800",
        "2015-02-25T01:05:52.000+05:30",
        "Tue Feb 24 19:35:52 +0000 2015",
        "Tue, 24 Feb 2015 14:35:52 EST",
        "Tue Feb 24 2015 11:35:52 GMT-0800 (Pacific Standard Time)",
        "24/02/2015 8:35:52 p.m. GMT+1",
    ],
)
def test_zones_give_the_same_moment(written):
    assert read_dates(pl.Series([written]))[0] == datetime(2015, 2, 24, 19, 35, 52, tzinfo=UTC)


def test_one_zone_throughout_keeps_the_day_as_written():
    late = "2024-01-31 23:30 -08:00"
    assert read_dates(pl.Series([late, None])).dt.day().to_list() == [31, None]
    assert read_dates(pl.Series([late, "2024-01-31 12:00 +01:00"])).dt.day().to_list() == [1, 31]


@pytest.mark.parametrize(
    ("written", "day_first"),
    [
        (["03/04/2024", "13/04/2024"], True),
        (["03/04/2024 9:15 AM", "04/13/2024 9:15 PM"], False),
        (["03.04.2024"], True),
        (["03/04/2024", "05/04/2024"], None),
        (["13/04/2024", "04/13/2024"], None),
    ],
)
def test_the_column_says_whether_the_day_is_first(written, day_first):
    assert puts_day_first(pl.Series(written)) is day_first


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.datetimes(datetime(1970, 1, 1), datetime(2060, 1, 1)),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S", "%d-%b-%y %I:%M:%S %p", "%A, %B %d, %Y at %H:%M:%S"]),
)
def test_what_strftime_writes_is_read_back(moment, form):
    moment = moment.replace(microsecond=0, second=7)
    assert read_dates(pl.Series([moment.strftime(form)]))[0] == moment
