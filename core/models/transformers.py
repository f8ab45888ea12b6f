"""The pretrained transformers: where each comes from, and its conversion for CTranslate2."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..runtime.errors import choose
from ..runtime.results import recall
from ..runtime.settings import settings
from .downloads import make_once

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

WEIGHTS, CONFIG, TOKENIZER = "model.safetensors", "config.json", "tokenizer.json"
_HEAD = "head.npz"

Weights = Mapping[str, np.ndarray]
# Makes a CTranslate2 specification from the publisher's weights and config.json.
Architecture = Callable[[Weights, dict[str, Any]], Any]


class Model(NamedTuple):
    label: str
    repository: str
    revision: str
    download_mb: float
    quantization: str = "int8"
    # For a model published without a tokenizer.json, another with the same vocabulary.
    tokenizer_of: str = ""
    # Layers that CTranslate2 has no place for, which `head` returns.
    head: tuple[str, ...] = ()
    licence: str = "Apache 2.0"


MODELS = {
    "english": Model(
        "the English sentence model (MiniLM)",
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        92,
    ),
    "multilingual": Model(
        "the multilingual sentence model (MiniLM)",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        480,
    ),
    "sentiment": Model(
        "the sentiment model (DistilBERT)",
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
        "714eb0fa89d2f80546fda750413ed43d93601a13",
        269,
        tokenizer_of="english",
        head=("pre_classifier", "classifier"),
    ),
    "gpt2": Model(
        "distilgpt2",
        "distilbert/distilgpt2",
        "2290a62682d06624634c1f46a6ad5be0f47f38aa",
        355,
        # With int8, a text's surprise is up to 5% off.
        quantization="float32",
    ),
}


def _published(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    model = MODELS[name]
    return Path(hf_hub_download(model.repository, file, revision=model.revision, token=False))


def _folder(name: str) -> Path:
    return settings().data_dir / "models" / f"{name}@{choose(MODELS, name, 'model').revision[:12]}"


def is_at_hand(name: str) -> bool:
    """Whether the model opens without a download."""
    from huggingface_hub import try_to_load_from_cache

    model = MODELS[name]
    found = try_to_load_from_cache(model.repository, WEIGHTS, revision=model.revision)
    return _folder(name).exists() or isinstance(found, str)


def _read_tokenizer(name: str) -> "CompiledTokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(_published(MODELS[name].tokenizer_of or name, TOKENIZER))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()


def tokenizer(name: str) -> "CompiledTokenizer":
    """It neither pads nor truncates, and needs only its own small file."""
    return recall(_read_tokenizer, name)


def converted(name: str, architecture: Architecture) -> Path:
    """The folder that CTranslate2 opens, downloaded and converted on first use."""
    folder, model = _folder(name), MODELS[name]

    def convert(draft: Path, _: object) -> None:
        from safetensors.numpy import load_file

        config = json.loads(_published(name, CONFIG).read_bytes())
        weights = load_file(_published(name, WEIGHTS))
        spec = architecture(weights, config)
        # A table may have more rows than its tokeniser has pieces.
        pieces = tokenizer(name).id_to_token
        spec.register_vocabulary([pieces(at) or f"<{at}>" for at in range(config["vocab_size"])])
        spec.validate()
        spec.optimize(quantization=model.quantization)
        draft.mkdir()
        spec.save(str(draft))
        kept = {key: value for key, value in weights.items() if key.split(".")[0] in model.head}
        np.savez(draft / _HEAD, allow_pickle=False, **kept)

    make_once(folder, convert, model.label, "check the connection and try again")
    return folder


def head(folder: Path) -> dict[str, np.ndarray]:
    with np.load(folder / _HEAD) as arrays:
        return dict(arrays)
