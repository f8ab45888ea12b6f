"""The whole words of MiniLM's input embedding table, read without PyTorch."""

from collections.abc import Callable

from ..runtime.errors import InputError
from . import hub
from .vector_files import FLOAT

MODEL = hub.Model(
    "MiniLM",
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    ("vocab.txt", "model.safetensors"),
    download_mb=92,
    licence="Apache 2.0",
)
TABLE = "embeddings.word_embeddings.weight"


def copy_minilm(write: Callable[[bytes], object]) -> list[str]:
    from safetensors import SafetensorError, safe_open

    files = hub.fetch(MODEL)
    pieces = files["vocab.txt"].read_text("utf-8").split("\n")
    # Leaves out "##ing", "[CLS]" and punctuation.
    rows = [row for row, piece in enumerate(pieces) if piece.isalnum()]
    try:
        with safe_open(files["model.safetensors"], framework="numpy") as tensors:
            write(tensors.get_tensor(TABLE)[rows].astype(FLOAT).tobytes())
    except SafetensorError as error:
        raise InputError(hub.unreadable(MODEL)) from error
    return [pieces[row] for row in rows]
