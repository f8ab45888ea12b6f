"""The whole words of MiniLM's input embedding table, read without PyTorch."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .downloads import ANSWER_SECONDS, DownloadError, Progress, first_answer
from .vector_files import FLOAT

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
VOCABULARY, WEIGHTS = "vocab.txt", "model.safetensors"
TABLE = "embeddings.word_embeddings.weight"


def cached_files() -> list[str] | None:
    """The vocabulary and the weights, if Hugging Face's own cache has both."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(REPOSITORY, name) for name in (VOCABULARY, WEIGHTS)]
    paths = [path for path in found if isinstance(path, str)]
    return paths if len(paths) == len(found) else None


def download_files(progress: Progress) -> list[str]:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": False, "file": io.StringIO()})

        def display(self, *args: Any, **options: Any) -> None:
            if self.total:
                progress(self.n / self.total)

    # hf_hub_download retries a silent host for minutes, so ask one short question first.
    url = hf_hub_url(REPOSITORY, VOCABULARY)
    first_answer(lambda: get_hf_file_metadata(url, token=False, timeout=ANSWER_SECONDS))
    try:
        return [
            hf_hub_download(REPOSITORY, VOCABULARY, token=False),
            hf_hub_download(REPOSITORY, WEIGHTS, token=False, tqdm_class=Bar),
        ]
    except Exception as error:
        raise DownloadError("the transfer from Hugging Face failed") from error


def copy_minilm(write: Callable[[bytes], object], progress: Progress) -> list[str]:
    from safetensors import SafetensorError, safe_open

    vocabulary, weights = cached_files() or download_files(progress)
    pieces = Path(vocabulary).read_text("utf-8").split("\n")
    # Leaves out "##ing", "[CLS]" and punctuation.
    rows = [row for row, piece in enumerate(pieces) if piece.isalnum()]
    try:
        with safe_open(weights, framework="numpy") as tensors:
            write(tensors.get_tensor(TABLE)[rows].astype(FLOAT).tobytes())
    except SafetensorError as error:
        raise DownloadError("the copy in Hugging Face's cache is damaged") from error
    return [pieces[row] for row in rows]
