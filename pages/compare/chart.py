"""A comparison as a chart. Every point has its interval, and is a link that selects it."""

from datetime import timedelta
from typing import Any

import numpy as np
import plotly.graph_objects as go
import polars as pl

from lexiscope.core.corpus.axes import PERIODS
from lexiscope.core.groups.comparison import FEW_DOCUMENTS, Comparison

from ..display import charts, markup, tables
from ..display.colours import PALETTE, for_groups
from ..display.markup import BLUE, GREY, ORANGE
from ..frame import url

_MOST_ROWS = 40
_MOST_OVERLAID = 3
_MOST_PANELS = 18
_ACROSS = 3
_PANEL_HEIGHT = 150
_LABELLED_PERIODS = 8
_MOST_ERROR_BARS = 60
NAMING = ("Share of", "Group", "Period")


def point_name(row: dict[str, Any]) -> str:
    return " · ".join(row[key] for key in NAMING if key in row) or "All documents"


def _counts(row: dict[str, Any]) -> str:
    is_share = "Count" in row and "Words" not in row
    return f"{row['Count']:,}/{row['Documents']:,}" if is_share else f"n={row['Documents']:,}"


def _pointing(points: pl.DataFrame) -> dict[str, Any]:
    def hover(row: dict[str, Any]) -> str:
        value, low, high = (
            "?" if row[key] is None else tables.rounded(row[key]).rstrip("0").rstrip(".")
            for key in ("Value", "Low", "High")
        )
        size = markup.counted(row["Documents"], "document")
        if "Count" in row:
            size = f"{row['Count']:,} {'in' if 'Words' in row else 'of'} {size}"
        return f"{charts.plain([point_name(row)], 90)[0]}<br><b>{value}</b> ({low} to {high})<br>{size}"

    return {
        "hovertext": list(map(hover, points.iter_rows(named=True))),
        "hovertemplate": "%{hovertext}<extra></extra>",
        **charts.links([url.link(point=point + 1) for point in points["point"]]),
    }


def _error_bars(points: pl.DataFrame, colour: str) -> dict[str, Any]:
    return {
        "array": (points["High"] - points["Value"]).to_numpy(),
        "arrayminus": (points["Value"] - points["Low"]).to_numpy(),
        "color": _faint(colour, 0.55),
        "thickness": 1.5,
        "width": 0,
    }


def _faint(colour: str, strength: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:]), strength)


def _marker(points: pl.DataFrame, colour: str, size: int = 9) -> dict[str, Any]:
    chosen = points["chosen"].to_numpy()
    return {
        "color": np.where(points["few"].to_numpy(), _faint(colour, 0.08), colour),
        "size": np.where(chosen, 15, size),
        "opacity": 1,
        "line": {"color": np.where(chosen, ORANGE, colour), "width": np.where(chosen, 3, 1.5)},
    }


def _value_range(points: pl.DataFrame, from_zero: bool) -> list[float]:
    """The long interval of a point with few documents may run off the chart."""
    firm = points.filter(~pl.col("few")) if not points["few"].all() else points
    ends = pl.concat([s.cast(float) for s in (points["Value"], firm["Low"], firm["High"])])
    known = ends.drop_nulls().to_numpy()
    low, high = 0 if from_zero else known.min(), known.max()
    margin = (high - low or 1) * 0.08
    return [low - margin, high + margin]


def _largest(points: pl.DataFrame, key: str, most: int) -> pl.DataFrame:
    size = "Count" if key == "Share of" else "Documents"
    sizes = points.group_by(key, maintain_order=True).agg(pl.col(size).sum())
    if len(sizes) <= most:
        return points
    markup.caption(f"The {most} largest of {len(sizes):,} are drawn. The table has them all.")
    return points.join(sizes.top_k(most, by=size), key, how="semi", maintain_order="left")


def _is_stacked(found: Comparison) -> bool:
    return found.has_values_as_series and "Group" in found.figures.columns and not found.period


def _across_groups(found: Comparison, points: pl.DataFrame, unit: str, alt: str) -> None:
    key = "Share of" if found.values and "Group" not in points.columns else "Group"
    if key not in points.columns:
        points = points.with_columns(pl.lit("All").alias(key))
    points = _largest(points, key, _MOST_ROWS)
    is_stacked = _is_stacked(found)
    axis = found.values if key == "Share of" and found.values else found.groups
    if not (is_stacked or axis.is_ordered):
        points = points.sort("Value", descending=True, maintain_order=True)
    rows = points.unique(key, maintain_order=True)
    is_count = found.measure == "documents"
    labels = [
        markup.shortened(row[key], 26)
        + (f" ({row['Documents']:,})" if is_stacked or is_count else f" ({_counts(row)})")
        * (row["Documents"] > 1)
        for row in rows.iter_rows(named=True)
    ]
    points = points.with_columns(y=pl.col(key).cast(pl.Enum(rows[key])).to_physical())
    x: dict[str, Any] = {"title": unit}
    traces: list[Any] = []
    if is_stacked and found.values:
        parts = _largest(points, "Share of", len(PALETTE)).partition_by("Share of")
        names = [part["Share of"][0] for part in parts]
        for part, colour in zip(parts, for_groups(names, found.values.is_ordered), strict=True):
            places = {"x": part["Value"].to_numpy(), "y": part["y"].to_numpy(), "orientation": "h"}
            marker = {"color": colour, "opacity": np.where(part["few"].to_numpy(), 0.35, 1)}
            name = charts.plain(part["Share of"][:1], 30)[0]
            traces.append(go.Bar(**places, marker=marker, name=name, **_pointing(part)))
    else:
        places = {"x": points["Value"].to_numpy(), "y": points["y"].to_numpy(), "mode": "markers"}
        drawn = {"marker": _marker(points, BLUE, 11), "error_x": _error_bars(points, BLUE)}
        traces.append(go.Scatter(**places, **drawn, **_pointing(points)))
        x |= {"range": _value_range(points, found.measure != "mean"), "showgrid": True}
    y = {**charts.ticks(labels, 50), "range": [len(rows) - 0.5, -0.5], "zeroline": False}
    height = 110 + 28 * len(rows) + is_stacked * (30 + 14 * len(traces))
    charts.show(
        "comparison", traces, x, y, alt, height=height, barmode="stack", legend_traceorder="normal"
    )


def _course(points: pl.DataFrame, colour: str, name: str, panel: int = 1) -> list[Any]:
    """The line joins only neighbours that each have enough documents."""
    x = points["Start"].cast(str).to_list()
    common = {"xaxis": f"x{panel}", "yaxis": f"y{panel}", "legendgroup": name}
    quiet = {**common, "hoverinfo": "skip", "showlegend": False, "mode": "lines"}
    firm = points.select(pl.when(~pl.col("few")).then("Value")).to_series().to_numpy()
    known = points.drop_nulls("Value")
    is_dense = len(known) > _MOST_ERROR_BARS
    dots = go.Scatter(
        x=known["Start"].cast(str).to_list(),
        y=known["Value"].to_numpy(),
        mode="markers",
        name=charts.plain([name], 30)[0],
        marker=_marker(known, colour, 5 if is_dense else 8),
        error_y=_error_bars(known, colour) | {"thickness": 0.6 if is_dense else 1.5},
        showlegend=False,
        **common,
        **_pointing(known),
    )
    quiet |= {"showlegend": panel == 1 and bool(name), "name": dots.name}
    return [go.Scatter(x=x, y=firm, line={"color": colour, "width": 2}, **quiet), dots]


def _time_axis(found: Comparison, most_ticks: int) -> dict[str, Any]:
    assert found.times.starts is not None
    every = -(-len(found.times.names) // most_ticks)
    starts = found.times.starts
    names = found.times.names.str.strip_prefix("Week of ")
    days = starts.to_numpy().astype("datetime64[h]")
    margin = np.diff(days).max(initial=np.timedelta64(24, "h")) * (0.5 + len(days) / 60)
    return {
        "type": "date",
        "range": [
            str(end.astype("datetime64[s]")) for end in (days[0] - margin, days[-1] + margin)
        ],
        "tickvals": starts.cast(str).to_list()[every // 2 :: every],
        "ticktext": names.to_list()[every // 2 :: every],
        "showgrid": False,
    }


def _overlaid(found: Comparison, parts: dict[str, pl.DataFrame], y: dict, alt: str) -> None:
    traces, layout = [], dict[str, Any]()
    for (name, part), colour in zip(parts.items(), PALETTE, strict=False):
        # A little apart, so that no interval hides another.
        days = PERIODS[found.period or "day"].days * 0.1 * (len(traces) - len(parts) + 1) / 2
        shifted = pl.col("Start").cast(pl.Datetime) + timedelta(days)
        traces += _course(part.with_columns(shifted), colour, name)
    x = _time_axis(found, 5)
    if found.measure != "documents":
        # Under the measure, how many documents it rests on.
        counted = list(parts.items())[: 1 if found.has_values_as_series else None]
        for (name, part), colour in zip(counted, PALETTE, strict=False):
            places = {"x": part["Start"].cast(str).to_list(), "y": part["Documents"].to_numpy()}
            shade = _faint(colour if len(counted) > 1 else GREY, 0.5)
            bar = {"marker_color": shade, "showlegend": False, "legendgroup": name, "yaxis": "y2"}
            traces.append(go.Bar(**places, **bar, **_pointing(part)))
        x, y = x | {"anchor": "y2"}, y | {"domain": [0.27, 1]}
        layout["yaxis2"] = {"domain": [0, 0.2], "title": "Documents", "nticks": 3}
    charts.show("comparison", traces, x, y, alt, height=420, barmode="stack", **layout)


def _in_panels(found: Comparison, parts: dict[str, pl.DataFrame], y: dict, alt: str) -> None:
    rows, traces, layout, titles = -(-len(parts) // _ACROSS), [], {}, []
    time = _time_axis(found, 3) | {"tickfont": {"size": 10}}
    for at, (name, part) in enumerate(parts.items()):
        row, place = divmod(at, _ACROSS)
        left, top = place / _ACROSS, 1 - (row + 0.16) / rows
        line, dots = _course(part, BLUE, "", at + 1)
        if len(part) <= _LABELLED_PERIODS and found.measure != "documents":
            counts = list(map(_counts, part.drop_nulls("Value").iter_rows(named=True)))
            dots.update(mode="markers+text", text=counts, textposition="top left")
            dots.update(textfont={"size": 10, "color": GREY}, cliponaxis=False)
        traces += [line, dots]
        across = {"domain": [left, left + 0.92 / _ACROSS], "anchor": f"y{at + 1}"}
        down = {"domain": [top - 0.6 / rows, top], "anchor": f"x{at + 1}", "nticks": 4}
        layout[f"xaxis{at + 1}"] = time | across
        layout[f"yaxis{at + 1}"] = {"range": y["range"], "showticklabels": not place, **down}
        title = {"text": charts.plain([name], 24)[0], "x": left, "y": top, "showarrow": False}
        titles.append(
            title | {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        )
    first = layout.pop("xaxis1"), layout.pop("yaxis1")
    height = 30 + _PANEL_HEIGHT * rows
    charts.show("comparison", traces, *first, alt, height=height, annotations=titles, **layout)


def show(found: Comparison, selected: int | None, unit: str, alt: str) -> None:
    points = found.figures.with_row_index("point").with_columns(
        few=found.rests_on_few, chosen=pl.col("point").eq_missing(selected)
    )
    if found.times.starts is None:
        _across_groups(found, points.drop_nulls("Value"), unit, alt)
    else:
        key, parts = "Share of" if found.has_values_as_series else "Group", {"": points}
        if key in points.columns:
            points = _largest(points, key, _MOST_PANELS)
            each = points.partition_by(key)
            if not (
                found.values if key == "Share of" and found.values else found.groups
            ).is_ordered:
                each.sort(
                    key=lambda part: -part.get_column("Count", default=part["Documents"]).sum()
                )
            parts = {part[key][0]: part for part in each}
        y = {"title": unit, "range": _value_range(points, found.measure != "mean")}
        (_overlaid if len(parts) <= _MOST_OVERLAID else _in_panels)(found, parts, y, alt)
    few = f" Pale points rest on fewer than {FEW_DOCUMENTS} documents."
    has_few = (points["few"] & points["Value"].is_not_null()).any()
    where = (
        "Its 95% interval shows on hover" if _is_stacked(found) else "Whiskers are 95% intervals"
    )
    markup.caption(f"Select a point to read its documents. {where}.{few * has_few}")
