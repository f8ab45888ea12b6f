"""The pieces of words that transformers read."""

import polars as pl

from ..models import transformers
from ..runtime.errors import choose

# By the model whose vocabulary they have.
SUBWORD_TOKENIZERS = {"gpt2": "GPT-2's byte pairs", "english": "BERT's word pieces"}
# GPT-2's vocabulary spells a printable byte as itself, and the others as letters from Ā on.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_UNPRINTABLE = [byte for byte in range(256) if byte not in _PRINTABLE]
_BYTE_OF_LETTER = dict(enumerate(_UNPRINTABLE, 256))
_VISIBLE_SPACES = str.maketrans(" \n\r\t", "␣↵␍⇥")


def subwords(text: str, model: str = "gpt2") -> pl.DataFrame:
    """The pieces that a transformer reads, and their ids. Part of a letter shows as its bytes."""
    choose(SUBWORD_TOKENIZERS, model, "subword tokeniser")
    tokenizer, text = transformers.tokenizer(model), text.encode(errors="replace").decode()
    ids = tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
    pieces = tokenizer.decode_tokens(ids)
    if model == "gpt2":
        spelled = (piece.translate(_BYTE_OF_LETTER).encode("latin-1") for piece in pieces)
        pieces = [
            own.decode(errors="backslashreplace").translate(_VISIBLE_SPACES) for own in spelled
        ]
    return pl.DataFrame({"Piece": pieces, "Id": list(ids)}, {"Piece": pl.String, "Id": pl.Int64})
