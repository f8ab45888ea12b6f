"""Rank documents for a query and say why, and compare documents with each other."""

from .duplicates import near_duplicates
from .pairs import cosines_between, order_by_similarity, similar_pairs
from .ranking import hits_table
from .searcher import Searcher

__all__ = [
    "Searcher",
    "cosines_between",
    "hits_table",
    "near_duplicates",
    "order_by_similarity",
    "similar_pairs",
]
