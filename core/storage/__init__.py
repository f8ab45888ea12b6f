"""Samples, links, the store and exports."""

from .references import open_corpus, open_stored_vectors, save_corpus
from .samples import load_sample
from .store import purge_expired

__all__ = ["load_sample", "open_corpus", "open_stored_vectors", "purge_expired", "save_corpus"]
