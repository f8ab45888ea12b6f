"""The whole words of MiniLM's input embedding table, read without PyTorch."""

from collections.abc import Callable

from ..runtime.errors import InputError
from . import hub
from .transformers import MODELS
from .vector_files import FLOAT

_ENCODER = MODELS["english"]._replace(label="MiniLM")
MODEL = _ENCODER.on_hub(("vocab.txt", "model.safetensors"), _ENCODER.download_mb)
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
