"""Saving for the command line, where the same files are opened again and again."""

from contextlib import suppress

from ..corpus.documents import Corpus
from ..runtime.errors import InputError
from ..runtime.settings import settings
from .parquet import corpus_to_parquet
from .references import describe, save_corpus
from .store import is_stored, sha256


def save_corpus_once(corpus: Corpus, label: str) -> str:
    """The reference, which is the earlier one if these texts were stored by this function before.

    Not for visitors: it would tell one of them that another has the same texts.
    """
    label = label.encode(errors="replace").decode()
    # The id stays random, so a private note leads from the content to it.
    note = settings().data_dir / "opened" / sha256(corpus_to_parquet(corpus) + label.encode())
    with suppress(OSError, InputError):
        earlier = note.read_text("ascii")
        # An entry that expires could do so while the app is open.
        if describe(earlier).expires is None:
            return earlier
    reference = save_corpus(corpus, label).reference
    if is_stored(reference):
        with suppress(OSError):
            note.parent.mkdir(0o700, parents=True, exist_ok=True)
            note.write_text(reference, "ascii")
    return reference
