"""Pretrained things: the catalogue, downloads and their files."""

from .catalogue import load_vectors, open_vectors

__all__ = ["load_vectors", "open_vectors"]
