"""The sidebar's filters, and its choice of a column to colour by."""

import streamlit as st

from ..display import markup
from ..display.controls import Choice, Several
from . import url
from .parameters import Stage
from .shared import declare

_FILTERED_COLUMNS = 12

ONLY = declare(
    Several("only.", "Keep documents", holds="a value of the column", decides=Stage.DOCUMENTS)
)
COLOUR = declare(Choice[str | None]("colour", "Colour by", {None: "Nothing"}, holds="a column"))


def controls(groupings: dict[str, list[str]]) -> tuple[dict[str, list[str]], str | None]:
    named = [key.removeprefix(ONLY.name) for key in url.params() if ONLY.owns(key)]
    for column in set(named) - set(groupings):
        url.report_invalid(ONLY.name + column)
    if not groupings:
        return {}, COLOUR.read()
    with st.expander("Filter and colour", expanded=bool(named)):
        colour = COLOUR.using(options={None: "Nothing"} | {c: c for c in groupings}).control()
        offered = [c for at, c in enumerate(groupings) if at < _FILTERED_COLUMNS or c in named]
        chosen = {
            column: ONLY.using(
                name=ONLY.name + column, label=markup.literal(column), options=groupings[column]
            ).control(placeholder="All")
            for column in offered
        }
    return {column: values for column, values in chosen.items() if values}, colour
