"""Dates and times as people write them."""

import re
from contextlib import suppress
from datetime import date

import polars as pl

from .values import by_distinct

_MONTH_NAMES = (
    "january janvier januar enero gennaio janeiro januari",
    "february février februar febrero febbraio fevereiro februari",
    "march mars märz mrz marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december décembre dezember diciembre dicembre dezembro",
)
_MONTHS = {
    name[:letters]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for letters in (3, 4, None)
    if name[:letters] != "jui"
}
_FILLING = re.compile(
    r"^reviewed .*\bon\b|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\b(?:of|de|at|um)\b"
    r"|(?<=\d)(?:st|nd|rd|th|er)\b|[年月日]|\(.*\)"
)
_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_DOTTED = re.compile(r"\d+\. ?\d+\. ?\d+")
_SPREADSHEET_MONTH = re.compile(r"\w{3}-\d\d")
# The parts of a date in order: Y is a year in four digits, N a month's name, n one or two digits.
_ORDERS = {"Ynn": "ymd", "YNn": "ymd", "nNY": "dmy", "nNn": "dmy", "NnY": "mdy", "Nnn": "mdy"}
_ORDERS |= {"Yn": "ym", "YN": "ym", "NY": "my", "nY": "my"}

_ZONE_HOURS: dict[str, float] = {
    "Z": 0,
    "UT": 0,
    "UTC": 0,
    "GMT": 0,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
}
_ZONE_HOURS |= {"EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CST": -6}
_ZONE_HOURS |= {"CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "IST": 5.5}
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?"
_ZONE = rf"(?:{'|'.join(_ZONE_HOURS)})\b|(?:UTC|GMT)?[-+][0-9]{{1,2}}(?::?[0-9]{{2}})?"
_TIME = rf"T?{_CLOCK}(?:\s*[AaPp]\.?[Mm]\.?)?(?:\s*(?:{_ZONE}))*"
_TIME_PARTS = (
    r"^T?(?P<hour>\d+):(?P<minute>\d+):?(?P<second>[\d.,]*)\s*"
    r"(?:(?P<half>[AaPp])\.?[Mm]\.?)?\s*(?P<zone>.*)$"
)
_INDIA = 330


def _day(written: str, day_first: bool) -> date | None:
    parts = _PART.findall(_FILLING.sub(" ", written.lower())) if len(written) < 80 else []
    if len(parts) == 1 and len(digits := parts[0]) == 8 and digits.isdigit():
        parts = [digits[:4], digits[4:6], digits[6:]]
    shape = "".join(
        "N" if part in _MONTHS else {1: "n", 2: "n", 4: "Y"}.get(len(part) * part.isdigit(), "?")
        for part in parts
    )
    order = ("dmy" if day_first else "mdy") if shape in ("nnY", "nnn") else _ORDERS.get(shape)
    if _SPREADSHEET_MONTH.fullmatch(written.strip()) and shape == "Nn":
        order = "my"
    # 1.2.10 is a version.
    if not order or (shape == "nnn" and "." in written and len("".join(parts)) < 6):
        return None
    with suppress(ValueError):
        found = {letter: _MONTHS.get(p) or int(p) for letter, p in zip(order, parts, strict=True)}
        century = 0 if "Y" in shape else 2000 if found["y"] < 69 else 1900
        return date(found["y"] + century, found["m"], found.get("d", 1))
    return None


def _days(written: pl.Series, day_first: bool) -> pl.Series:
    return pl.Series([_day(each, day_first) for each in written], dtype=pl.Date)


def _offset(zone: str) -> int | None:
    """Minutes ahead of UTC."""
    if found := re.search(r"([-+])(\d\d?):?(\d\d)?$|([-+])(\d\d):?(\d\d)", zone):
        sign, hours, minutes = found.groups()[:3] if found[1] else found.groups()[3:]
        return int(sign + "1") * (int(hours) * 60 + int(minutes or 0))
    return round(_ZONE_HOURS[zone] * 60) if zone in _ZONE_HOURS else None


def _clock(times: pl.Series) -> pl.Series:
    """Microseconds since midnight, and the zone's offset."""
    parts = times.str.extract_groups(_TIME_PARTS).struct.unnest()
    offset = by_distinct(parts["zone"], lambda z: pl.Series(map(_offset, z), dtype=pl.Int64))
    hour, minute, half = pl.col("hour").cast(int), pl.col("minute").cast(int), pl.col("half")
    second = pl.col("second").str.replace(",", ".").cast(float, strict=False).fill_null(0)
    afternoon = 12 * (half.str.to_lowercase() == "p")
    hours = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + afternoon)
    since = ((hours * 3600 + minute * 60 + second) * 1e6).round().cast(int)
    valid = (hour <= 24) & (minute < 60) & (second <= 60)
    return parts.select(pl.struct(since=pl.when(valid).then(since), offset=offset)).to_series()


def _zone_name(offsets: pl.Series) -> str:
    """The zone that all were written in, so that a day stays the day written. Otherwise UTC."""
    if offsets.n_unique() > 1 or not (minutes := offsets[0]):
        return "UTC"
    if minutes % 60 or not -720 <= minutes <= 840:
        return "Asia/Kolkata" if minutes == _INDIA else "UTC"
    return f"Etc/GMT{-minutes // 60:+d}"


def _with_minutes(values: pl.Series) -> pl.Series:
    """3pm as 3:00pm."""
    return values.str.replace(r"( [0-9]{1,2}) ?([AaPp]\.?[Mm]\b)", "${1}:00${2}")


def puts_day_first(values: pl.Series) -> bool | None:
    """Whether 03/04/2024 is in April here. None if the column leaves it open, or has both."""
    written = _with_minutes(values.drop_nulls()).str.replace(_TIME, " ").unique()
    first, second = _days(written, True), _days(written, False)
    if first.equals(second):
        return True
    fits_first = (first.is_not_null() & second.is_null()).any()
    fits_second = (first.is_null() & second.is_not_null()).any()
    if fits_first != fits_second:
        return fits_first
    # Nobody puts the month first in 03.04.2024.
    return True if not fits_first and all(map(_DOTTED.search, written)) else None


def read_dates(values: pl.Series, day_first: bool = True) -> pl.Series:
    """Dates or, if any has a time of day, datetimes. What is neither becomes null."""
    values = _with_minutes(values)
    days = by_distinct(values.str.replace(_TIME, " "), lambda own: _days(own, day_first))
    times = values.str.extract(_TIME, 0)
    if not times.count():
        return days
    since, offsets = by_distinct(times, _clock).struct.unnest()
    since = since.zip_with(times.is_not_null(), pl.zeros(len(times), pl.Int64, eager=True))
    if not offsets.count():
        moments = days.cast(pl.Datetime("us")) + since.cast(pl.Duration("us"))
        return moments if since.sum() else moments.dt.date()
    # A time without a zone is taken to be in its column's commonest.
    offsets = offsets.fill_null(offsets.drop_nulls().mode().min())
    moments = days.cast(pl.Datetime("us")) + (since - offsets * 60_000_000).cast(pl.Duration("us"))
    return moments.dt.replace_time_zone("UTC").dt.convert_time_zone(_zone_name(offsets))
