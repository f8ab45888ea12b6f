"""Lexiscope's logic. Each folder's `__all__` is public, and docs/python.md describes those names."""
