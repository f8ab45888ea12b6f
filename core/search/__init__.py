"""Rank documents for a query, and say why."""
