"""xlsx, xls and ods: a grid for each sheet, with cells as the spreadsheet shows them."""

import datetime
import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from .content import Grid, gather_rows
from .limits import LimitError, unpacked_limit

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def read_workbook(data: bytes) -> list[Grid]:
    import python_calamine as calamine

    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError:
        raise InputError("The workbook has a password: save a copy without one.") from None
    except calamine.CalamineError as error:
        if "limit exceeded" in str(error):
            raise LimitError(
                f"A sheet unpacks to more than {unpacked_limit()}: "
                "delete any stray cell far from the table."
            ) from None
        raise
    with workbook:
        return [
            Grid(
                gather_rows(_rows(workbook.get_sheet_by_name(s.name, load_merged_cells=False)))[0],
                sheet=s.name,
                hidden=s.visible != calamine.SheetVisibleEnum.Visible,
            )
            for s in workbook.sheets_metadata
            if s.typ == calamine.SheetTypeEnum.WorkSheet
        ]


def _rows(sheet: "CalamineSheet") -> Iterator[tuple[int, list[str | None]]]:
    if sheet.start is None:
        return
    for number, row in enumerate(sheet.iter_rows(empty_as_none=True), 1):
        if row.count(None) < len(row):
            yield number, [c if c is None or isinstance(c, str) else _shown(c) for c in row]


def _shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        # Whole numbers arrive as floats, and spreadsheets show 15 digits.
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e21 else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
