"""Word vectors, and the document vectors, maps and topics made from them."""

from .encoding import encode, encode_passages, encode_texts
from .maps import cluster, project
from .neighbours import Neighbours, nearest_words, word_points
from .pooling import coverage, embed
from .training import train_vectors

__all__ = [
    "Neighbours",
    "cluster",
    "coverage",
    "embed",
    "encode",
    "encode_passages",
    "encode_texts",
    "nearest_words",
    "project",
    "train_vectors",
    "word_points",
]
