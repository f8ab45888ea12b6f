"""Which documents belong together, and so must stay on one side of a test."""

import numpy as np
import polars as pl


def _by_appearance(groups: np.ndarray) -> np.ndarray:
    _, first, inverse = np.unique(groups, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def same_texts(text: pl.Series) -> np.ndarray:
    numbered = text.to_frame("text").with_row_index("place")
    first = numbered.select(pl.col("place").min().over("text")).to_series().to_numpy()
    return (np.cumsum(first == np.arange(len(text))) - 1)[first]


def linked(copies: np.ndarray, source: np.ndarray) -> np.ndarray:
    """Groups that hold together whatever shares a text or a source, through any chain."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    sources = _by_appearance(source) + copies.max() + 1
    size = int(sources.max()) + 1
    links = coo_array((np.ones(len(copies), dtype=bool), (copies, sources)), shape=(size, size))
    return _by_appearance(connected_components(links, directed=False)[1][copies])
