"""Printing a result as the pages show it."""

import numpy as np
import polars as pl

_MOST_ROWS = 200


def show(result: object) -> None:
    """Every column, to four decimals. Only the middle of a very long table is left out."""
    whole = pl.Config(
        tbl_rows=_MOST_ROWS,
        tbl_cols=-1,
        tbl_width_chars=-1,
        fmt_str_lengths=240,
        float_precision=4,
        tbl_formatting="ASCII_MARKDOWN",
        tbl_hide_column_data_types=True,
    )
    with whole, np.printoptions(precision=4, suppress=True, threshold=20 * _MOST_ROWS):
        print(result)
