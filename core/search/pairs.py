"""Documents against documents, without ever holding an N x N matrix."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..runtime.arrays import even_batches, largest, offsets_of
from ..terms.weights import Table

# Multiplications that one pass may take, and that one block of it may hold in memory.
_PASS_WORK, _BLOCK_WORK = 600_000_000, 5_000_000
_FLOORS = (0.98, 0.9, 0.75, 0.5, 0.3)


class Pairs(NamedTuple):
    first: np.ndarray
    second: np.ndarray
    cosines: np.ndarray
    floor: float  # pairs below this cosine were not looked for


def cosines_between(table: Table, rows: range) -> np.ndarray:
    """`table` must be L2-normalised, here and below."""
    block = table.matrix[rows.start : rows.stop].tocsr()
    return (block @ block.T).toarray()


def _rare_parts(rows: sparse.csr_array, floor: float) -> sparse.csr_array:
    """Each row's first terms, up to where the rest is too light to reach the floor alone.

    With columns from rare to common, two rows whose cosine reaches the floor share one of these.
    """
    squares = np.concatenate([[0], np.cumsum(rows.data**2)])
    rest = np.repeat(squares[rows.indptr[1:]], np.diff(rows.indptr)) - squares[:-1]
    parts = sparse.csr_array(
        (rows.data * (rest >= floor**2 - 1e-6), rows.indices, rows.indptr), rows.shape, copy=True
    )
    parts.eliminate_zeros()
    return parts


def _row_work(rows: sparse.csr_array) -> np.ndarray:
    frequency = np.bincount(rows.indices, minlength=rows.shape[1])
    return np.diff(offsets_of(frequency[rows.indices])[rows.indptr])


def _products(parts: sparse.csr_array, cost: float) -> Iterator[tuple[np.ndarray, ...]]:
    """Blocks of (row, later row, their product), for rows that share a column."""
    columns = parts.T.tocsr()
    work = offsets_of((_row_work(parts) * cost).astype(np.int64))
    for block in even_batches(work, _BLOCK_WORK, _BLOCK_WORK):
        found = (parts[block] @ columns).tocoo()
        later = found.col > found.row + block.start
        yield found.row[later] + block.start, found.col[later], found.data[later]


def _best_pairs(rows: sparse.csr_array, parts: sparse.csr_array, floor: float, k: int) -> Pairs:
    first = second = np.array([], dtype=np.int64)
    cosines = np.array([])
    for one, other, products in _products(parts, _check_cost(rows) if floor else 1):
        if floor:
            products = rows[one].multiply(rows[other]).sum(axis=1)
        products = products.round(9)
        worst = cosines[-1] if len(cosines) == k > 0 else floor
        good = np.flatnonzero((products >= worst) & (products > 0))
        good = good[np.lexsort((other[good], one[good]))]
        first, second = np.append(first, one[good]), np.append(second, other[good])
        top = largest(cosines := np.append(cosines, products[good]), k)
        first, second, cosines = first[top], second[top], cosines[top]
        if len(cosines) == k and (cosines >= 1).all():
            break
    return Pairs(first, second, cosines, floor)


def _check_cost(rows: sparse.csr_array) -> float:
    return 2 * rows.nnz / rows.shape[0]


def similar_pairs(table: Table, k: int = 50) -> Pairs:
    """The k pairs with the highest cosines. Exact, down to the result's `floor`."""
    rows = table.matrix[:, np.argsort(table.counts.document_frequency, kind="stable")].tocsr()
    if _row_work(rows).sum() <= _PASS_WORK:
        return _best_pairs(rows, rows, 0, k)
    pairs = _best_pairs(rows, _rare_parts(rows, _FLOORS[0]), _FLOORS[0], k)
    for floor in _FLOORS[1:]:
        if len(pairs.cosines) == k:
            break
        parts = _rare_parts(rows, floor)
        if _row_work(parts).sum() * _check_cost(rows) > _PASS_WORK:
            break
        pairs = _best_pairs(rows, parts, floor, k)
    return pairs
