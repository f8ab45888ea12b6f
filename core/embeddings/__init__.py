"""Word vectors, and the document vectors, maps and topics made from them."""

from .clusters import cluster
from .encoding import encode, encode_passages, encode_texts
from .maps import project
from .matching import coverage
from .neighbours import Neighbours, nearest_words, word_points
from .pairs import sentence_cosines
from .pooling import embed, embed_texts
from .training import train_vectors

__all__ = [
    "Neighbours",
    "cluster",
    "coverage",
    "embed",
    "embed_texts",
    "encode",
    "encode_passages",
    "encode_texts",
    "nearest_words",
    "project",
    "sentence_cosines",
    "train_vectors",
    "word_points",
]
