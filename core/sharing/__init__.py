"""References: the short strings by which a link names texts or uploaded vectors."""

from .references import (
    Origin,
    Saved,
    describe,
    open_corpus,
    open_stored_vectors,
    save_corpus,
    save_vectors,
)
from .repeats import save_corpus_once
from .store import delete, is_stored, purge_expired

__all__ = [
    "Origin",
    "Saved",
    "delete",
    "describe",
    "is_stored",
    "open_corpus",
    "open_stored_vectors",
    "purge_expired",
    "save_corpus",
    "save_corpus_once",
    "save_vectors",
]
