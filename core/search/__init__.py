"""Rank documents for a query, and say why."""

from .pairs import cosines_between, similar_pairs
from .searcher import Searcher

__all__ = ["Searcher", "cosines_between", "similar_pairs"]
