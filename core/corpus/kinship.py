"""Which documents belong together, and so must stay on one side of a test."""

import numpy as np
import polars as pl


def same_texts(text: pl.Series) -> np.ndarray:
    numbered = text.to_frame("text").with_row_index("place")
    first = numbered.select(pl.col("place").min().over("text")).to_series().to_numpy()
    return (np.cumsum(first == np.arange(len(text))) - 1)[first]


def same_sources(source: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """One number, in order of appearance, for the pieces of sources that hold the same texts.

    Linking sources by any one piece would join every book that has the line "Chapter 1".
    """
    source = np.unique(source, return_inverse=True)[1]
    marks = np.random.default_rng(0).integers(2**64, size=copies.max() + 1, dtype=np.uint64)
    contents = np.zeros(source.max() + 1, dtype=np.uint64)
    np.add.at(contents, source, marks[copies])
    _, first, same = np.unique(contents[source], return_index=True, return_inverse=True)
    return first[same]
