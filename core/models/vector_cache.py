"""Vectors kept on disk: a folder with their words as JSON and their numbers as raw float32."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..runtime.errors import InputError
from .vector_files import FLOAT, keyed_vectors

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

# Given a function that writes numbers, writes every vector and returns their words.
Source = Callable[[Callable[[bytes], object]], list[str]]


def write_folder(folder: Path, source: Source) -> None:
    folder.mkdir()
    with (folder / "vectors.f32").open("wb") as file:
        words = source(file.write)
        dimensions = file.tell() // (len(words) * FLOAT.itemsize)
    (folder / "words.json").write_text(json.dumps({"dimensions": dimensions, "words": words}))


def open_folder(folder: Path) -> "KeyedVectors":
    try:
        index = json.loads((folder / "words.json").read_bytes())
        shape = len(index["words"]), index["dimensions"]
        matrix = np.memmap(folder / "vectors.f32", FLOAT, "r", shape=shape)
    except (FileNotFoundError, ValueError, KeyError):
        shutil.rmtree(folder, ignore_errors=True)
        raise InputError(
            "The server's copy of these vectors was damaged: try again to get a new one."
        ) from None
    return keyed_vectors(index["words"], matrix)
