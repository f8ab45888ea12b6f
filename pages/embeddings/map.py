"""The Embeddings page's map of documents, with its colours, its query and its lasso."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
import polars as pl
import streamlit as st

import lexiscope
from lexiscope.core.embeddings.maps import LAYOUTS, Map
from lexiscope.core.embeddings.pooling import query_vectors

from ..display import charts, controls, markup, tables
from ..display.colours import by_colour, group_colour
from ..display.markup import COLOURS
from ..frame import url
from ..frame.steps import cached, note, step
from ..frame.texts import Texts

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_CORNERS = 24
_LISTED = 50


class Space(NamedTuple):
    words: "KeyedVectors"
    pooling: str
    neighbours: lexiscope.Neighbours


def _hovers(corpus: lexiscope.Corpus, places: Map) -> np.ndarray:
    titles = charts.plain(corpus.title.gather(places.rows), 50)
    openings = charts.plain(corpus.text.gather(places.rows).str.slice(0, 90), 80)
    return np.array(
        [f"<b>{title}</b><br>{text}" for title, text in zip(titles, openings, strict=True)],
        dtype=object,
    )


def _groups(texts: Texts, space: Space, places: Map, k: int) -> list[tuple[str, str, np.ndarray]]:
    """A name, a colour and the points, for each value of the colour column or each cluster."""
    if texts.colour:
        values = pl.DataFrame(
            {"Group": texts.corpus.fields[texts.colour].gather(places.rows)}
        ).with_row_index()
        return [
            (group or "Others", group_colour(texts, group), part["index"].to_numpy())
            for (group,), part in by_colour(texts, values, "Group")
        ]
    labels, names = step(
        "clusters",
        lexiscope.cluster,
        texts.tokens,
        space.neighbours.points,
        k,
        doing="Finding clusters",
    )
    return [
        (name, COLOURS[at], np.flatnonzero(labels[places.rows] == at))
        for at, name in enumerate(names)
    ]


def _points(coordinates: np.ndarray, **trace: Any) -> Any:
    kind = go.Scatter3d if coordinates.shape[1] == 3 else go.Scattergl
    return kind(**dict(zip("xyz", coordinates.T, strict=False)), hoverinfo="text", **trace)


def _query_point(texts: Texts, space: Space, places: Map, query: str) -> list[Any]:
    words = texts.tokens.unstemmed
    point = query_vectors(words, space.words, words.analyzer.read(query), space.pooling)[1].sum(
        axis=0
    )
    if not point.any():
        markup.problem("None of the query's words has a vector: try others.")
        return []
    star = {
        "symbol": "diamond",
        "size": 14 if places.coordinates.shape[1] == 2 else 7,
        "color": "#FFFFFF",
        "line": {"width": 3, "color": "#000000"},
    }
    label = charts.plain([query], 30)
    return [
        _points(
            places.place(point)[None],
            mode="markers+text",
            text=label,
            textposition="top center",
            marker=star,
            name="Your query",
        )
    ]


def _remember_lasso() -> None:
    """The outline goes into the URL, because the documents inside it might not fit."""
    selection = st.session_state["map"]["selection"]
    corners = [
        corner
        for shape in selection["lasso"][-1:]
        for corner in zip(shape["x"], shape["y"], strict=True)
    ]
    for box in selection["box"][-1:]:
        corners = [(box["x"][i], box["y"][j]) for i, j in ((0, 0), (0, 1), (1, 1), (1, 0))]
    kept = corners[:: -(-len(corners) // _CORNERS) or 1]
    url.update({"lasso": "_".join(f"{value:.4g}" for corner in kept for value in corner) or None})


def _outline(given: str) -> np.ndarray:
    outline = np.array(given.split("_"), dtype=float).reshape(-1, 2)
    if not (3 <= len(outline) <= _CORNERS and np.isfinite(outline).all()):
        raise ValueError(given)
    return outline


def show(texts: Texts, space: Space) -> None:
    points = space.neighbours.points
    with controls.row():
        query = controls.text(
            "Place a query on the map",
            "q",
            placeholder="Place a query on the map",
            label_visibility="collapsed",
        )
        with controls.options("Map options"):
            layout = controls.choice(
                "Layout", "layout", controls.labels_of(LAYOUTS), buttons=True, resets=("lasso",)
            )
            dimensions = controls.choice(
                "Dimensions", "dimensions", {2: "2-D", 3: "3-D"}, buttons=True, resets=("lasso",)
            )
            k = controls.number(
                "Clusters",
                "clusters",
                min(6, max(1, len(points) // 3)),
                1,
                len(COLOURS),
                disabled=bool(texts.colour),
                help="To colour by a column instead, use the sidebar.",
            )
    seconds = (layout == "tsne") * min(len(points), LAYOUTS[layout].most_points) * dimensions / 600
    places = step(
        "places",
        lexiscope.project,
        points,
        layout,
        dimensions,
        doing="Drawing the map",
        seconds=seconds,
    )
    note("result", "places.coordinates", places.coordinates)

    hovers, size = cached(_hovers, texts.corpus, places), 9 if len(places.rows) < 500 else 5
    traces = [
        _points(
            places.coordinates[at],
            name=charts.plain([name], 40)[0],
            mode="markers",
            marker={"color": colour, "size": size // (dimensions - 1), "opacity": 0.8},
            hovertext=hovers[at],
            **charts.links(np.array([url.to_reader(row) for row in places.rows[at]], dtype=object)),
        )
        for name, colour, at in _groups(texts, space, places, k)
    ]
    traces += _query_point(texts, space, places, query) if query.strip() else []
    outline = controls.read("lasso", _outline, None) if dimensions == 2 else None
    if outline is not None:
        line = {"color": markup.GREY, "dash": "dot"}
        traces.append(
            _points(np.vstack([outline, outline[:1]]), mode="lines", line=line, showlegend=False)
        )
    axes = [f"{LAYOUTS[layout].label} {at}" for at in (1, 2, 3)]
    charts.show(
        "map",
        traces,
        {"title": axes[0], "zeroline": False},
        {"title": axes[1], "zeroline": False},
        "Documents placed by meaning",
        height=500,
        on_select=_remember_lasso if dimensions == 2 else "ignore",
        dragmode="lasso" if dimensions == 2 else "turntable",
        scene={
            f"{letter}axis": {"title": title} for letter, title in zip("xyz", axes, strict=True)
        },
    )
    if len(places.rows) < places.available:
        st.caption(
            f"The map shows a random {len(places.rows):,} of {places.available:,} documents."
        )
    if outline is not None:
        inside = places.inside(outline)
        markup.show(_selection_line(len(inside)))
        tables.ranked(texts, inside, "selected-documents", most=_LISTED)


def _selection_line(count: int) -> markup.Html:
    shown = f", of which the first {_LISTED} are listed" * (count > _LISTED)
    return markup.joined(
        [
            f"{markup.counted(count, 'document')} selected{shown}. ",
            markup.link(url.link(lasso=""), "Clear"),
        ]
    )
