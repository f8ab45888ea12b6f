"""A file's grids and the user's choices, to documents and a preview."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from ..corpus.documents import Corpus, LeftOut
from ..runtime.errors import InputError
from . import layout
from .columns import find_name, propose_text, propose_title
from .content import Grid
from .limits import check_table_size
from .text import distinct

PREVIEW_ROWS = 10
MOST_COLUMNS = 16_384
_BYTES_A_CELL = 16


@dataclass(frozen=True)
class TableChoice:
    """How to read a table. None asks for a proposal."""

    text_column: str | None = None
    title_column: str | None = None  # "" for no title column
    sheet: str | None = None
    header_row: int | None = None  # from 1; 0 for no header row


@dataclass(frozen=True, eq=False)
class TablePreview:
    name: str
    sheets: list[str]  # empty where the format has none; `choice.sheet` is then ""
    columns: list[str]
    choice: TableChoice
    rows: pl.DataFrame
    # False for JSON records and Parquet, which name their own columns.
    has_header_row: bool = True


@dataclass
class TableReading:
    """One table's outcome. A faulty table keeps its preview, so that the user can choose again."""

    preview: TablePreview = field(init=False)
    corpus: Corpus | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    faults: list[InputError] = field(default_factory=list)

    def chosen(self, wanted: str | None, names: list[str], kind: str) -> str | None:
        if not wanted:
            return None
        try:
            return find_name(wanted, names, kind)
        except InputError as fault:
            self.faults.append(fault)
            return None


def read_table(name: str, grids: list[Grid], choice: TableChoice) -> TableReading:
    if not grids:
        raise InputError("The file holds no text.")
    reading = TableReading()
    sheets = [grid.sheet for grid in grids if grid.sheet]
    grid = _pick_sheet(grids, choice.sheet if sheets else None, reading)
    header_row, header = _find_header(grid, choice.header_row, reading)
    body = grid.cells.filter(pl.col("row") > header_row) if header_row else grid.cells
    notes = layout.notes(grid, header_row, header, body) if header_row else {}
    if notes:
        body = body.filter(~pl.col("row").is_in(list(notes)))
    try:
        layout.check_widths(grid, header_row, header, body)
    except InputError as fault:
        reading.faults.append(fault)

    numbers = np.array(grid.records) if grid.records else np.unique(body["row"].to_numpy())
    names = _column_names(header, body)
    table = _spread(body, numbers, names)
    text = reading.chosen(choice.text_column, table.columns, "column") or propose_text(names, body)
    if text is None:
        if len(table):
            reading.faults.append(InputError("No column holds words: choose the text column."))
        text = next(iter(table.columns), "")
    title = reading.chosen(choice.title_column, table.columns, "column")
    if title is None:
        title = "" if choice.title_column == "" else propose_title(table, text)

    used = TableChoice(text, title, grid.sheet, header_row)
    # A slice would keep the whole table alive.
    rows = pl.DataFrame(table.head(PREVIEW_ROWS).to_dict(as_series=False), table.schema)
    reading.preview = TablePreview(name, sheets, table.columns, used, rows, grid.names is None)
    if table.is_empty():
        reading.faults.append(InputError(_why_empty(grid, header_row)))
    elif table[text].null_count() == len(table):
        reading.faults.append(InputError(f"Column “{text}” is blank: choose another text column."))
    if not reading.faults:
        blank = numbers[table[text].is_null().to_numpy()].tolist()
        notes |= dict.fromkeys(blank, f"It has no text in column “{text}”.")
        reading.left_out += [LeftOut(f"{grid.unit} {n}", notes[n]) for n in sorted(notes)]
        reading.left_out += grid.left_out
        reading.corpus = _documents(table, text, title)
    return reading


def _pick_sheet(grids: list[Grid], wanted: str | None, reading: TableReading) -> Grid:
    if len(grids) == 1 and not wanted:
        return grids[0]
    if sheet := reading.chosen(wanted, [grid.sheet for grid in grids], "sheet"):
        picked = next(grid for grid in grids if grid.sheet == sheet)
    else:
        picked = max(grids, key=lambda grid: (grid.size > 0, not grid.hidden, grid.size))
    reason = f"One sheet is read at a time, and “{picked.sheet}” is chosen."
    reading.left_out += [
        LeftOut(f"sheet “{grid.sheet}”", reason)
        for grid in grids
        if grid is not picked and len(grid.cells)
    ]
    return picked


def _find_header(grid: Grid, wanted: int | None, reading: TableReading) -> tuple[int, layout.Row]:
    if grid.names is not None:
        return 0, dict(enumerate(grid.names))
    number = layout.propose_header(grid) if wanted is None else wanted
    header = dict(grid.cells.filter(pl.col("row") == number).drop("row").iter_rows())
    if number and not header:
        reading.faults.append(
            InputError(f"{grid.unit.capitalize()} {number} is empty: choose another header row.")
        )
        return _find_header(grid, None, reading)
    return number, header


def _column_names(header: layout.Row, body: pl.DataFrame) -> dict[int, str]:
    columns = sorted({*header, *body["column"].unique()})
    if len(columns) > MOST_COLUMNS:
        raise InputError(f"The table has over {MOST_COLUMNS:,} columns: remove some.")
    names = (" ".join(header.get(c, "").split()) or f"Column {c + 1}" for c in columns)
    return dict(zip(columns, distinct(names), strict=True))


def _spread(body: pl.DataFrame, numbers: np.ndarray, names: dict[int, str]) -> pl.DataFrame:
    """The filled cells as a table, with a row for each of `numbers`."""
    check_table_size(len(numbers) * len(names) * _BYTES_A_CELL)
    values = body["value"].extend_constant(None, 1).rechunk()
    places = np.full((len(names), len(numbers)), len(body), np.uint32)
    columns = np.searchsorted(list(names), body["column"].to_numpy())
    places[columns, np.searchsorted(numbers, body["row"].to_numpy())] = np.arange(len(body))
    return pl.DataFrame({name: values.gather(places[n]) for n, name in enumerate(names.values())})


def _why_empty(grid: Grid, header_row: int) -> str:
    if header_row:
        return f"Nothing is under the header, {grid.unit} {header_row}: choose another header row."
    if grid.left_out:
        return "No row could be read. See {}: {}".format(*grid.left_out[0])
    return "The table is empty."


def _documents(table: pl.DataFrame, text: str, title: str) -> Corpus:
    titles = "Row " + pl.int_range(1, len(table) + 1, eager=True).cast(pl.String)
    if title:
        titles = table[title].fill_null(titles)
    kept = table[text].is_not_null()
    fields = {c.name: c.filter(kept) for c in table if c.name not in (text, title)}
    return Corpus(table[text].filter(kept), titles.filter(kept), fields)
