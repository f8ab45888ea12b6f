"""Saving, opening and describing, whichever of the three kinds a reference is."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..corpus.documents import Corpus
from ..models.downloads import Progress
from ..runtime.errors import InputError
from . import packing, parquet, store
from .samples import SAMPLES, load_sample
from .shelf import Shelf

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

DEFAULT_LABEL = "Your texts"
MAX_LABEL_LENGTH = 200


class Saved(NamedTuple):
    reference: str
    delete_key: str | None


class Origin(NamedTuple):
    kind: Literal["sample", "link", "stored"]
    label: str
    # Completes "They are kept …".
    where: str
    expires: datetime | None


def save_corpus(
    corpus: Corpus, label: str = DEFAULT_LABEL, room: int = packing.MAX_CHARACTERS
) -> Saved:
    """Packs a corpus into the reference itself, if `room` characters hold it, or else stores it."""
    label = label[:MAX_LABEL_LENGTH]
    if (reference := packing.pack(corpus, label)) and len(reference) <= room:
        return Saved(reference, None)
    return Saved(*store.put("texts", label, parquet.corpus_to_parquet(corpus)))


def save_vectors(vectors: "KeyedVectors", label: str) -> Saved:
    data = parquet.vectors_to_parquet(vectors)
    return Saved(*store.put("vectors", label[:MAX_LABEL_LENGTH], data))


def kind_of(reference: str) -> Literal["sample", "link", "stored"]:
    if reference in SAMPLES:
        return "sample"
    if packing.is_packed(reference):
        return "link"
    if store.is_stored(reference):
        return "stored"
    shown = reference if len(reference) <= 40 else f"{reference[:40]}…"
    raise InputError(
        f"This server has no texts named “{shown}”: check the link, or load other texts."
    )


def open_corpus(reference: str, progress: Progress | None = None) -> Corpus:
    match kind_of(reference):
        case "sample":
            return load_sample(reference, progress)
        case "link":
            return packing.unpack(reference)[0]
        case "stored":
            return parquet.corpus_from_parquet(store.get(reference, "texts"))


def open_stored_vectors(reference: str) -> "KeyedVectors":
    return parquet.vectors_from_parquet(store.get(reference, "vectors"))


def describe(reference: str) -> Origin:
    """Costs one small read at most. Raises for whatever has expired, was deleted or is unknown."""
    store.purge_now_and_then()
    match kind_of(reference):
        case "sample":
            return Origin("sample", SAMPLES[reference].label, "among Lexiscope's samples", None)
        case "link":
            label = packing.unpack(reference)[1][:MAX_LABEL_LENGTH] or DEFAULT_LABEL
            return Origin("link", label, "inside the link itself", None)
        case "stored":
            shelf = Shelf()
            record = store.read_record(shelf, reference)
            where = (
                "in a folder on the computer that runs Lexiscope"
                if shelf.is_local
                else "in this server's remote storage"
            )
            expires = datetime.fromtimestamp(record.expires, UTC) if record.expires else None
            return Origin("stored", record.label, where, expires)
