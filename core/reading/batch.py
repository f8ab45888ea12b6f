"""One load: many files, of which any may fail without sinking the rest."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..corpus.documents import Corpus, LeftOut, check_document_count
from ..runtime.errors import InputError
from . import archives
from .assembly import Part, assemble
from .content import Content, Document, size_of
from .formats import ARCHIVE, check_readable, format_of, is_readable
from .isolation import Worker, attempt
from .limits import Allowance, LimitError, check_upload_size
from .sources import (
    Source,
    in_natural_order,
    is_clutter,
    named_apart,
    on_disk,
    stem_and_extension,
    uploaded,
)
from .tables import TableChoice, TablePreview, read_table

Progress = Callable[[float], None]

_DEEPEST_ZIP = 5
_REASONS_QUOTED = 3
_PROGRESS_STEP = 0.01


@dataclass(frozen=True, eq=False)
class Reading:
    """With no corpus, `problem` says why, and `tables` still lets the user choose again."""

    corpus: Corpus | None
    tables: list[TablePreview]
    problem: str | None = None
    left_out: tuple[LeftOut, ...] = ()


def read(
    path: str | Path | Sequence[str | Path],
    *,
    text_column: str | None = None,
    title_column: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Corpus:
    """The documents of a file, zip or folder, or of several. The options apply to every table."""
    choice = TableChoice(text_column, title_column, sheet, header_row)
    sources = on_disk([path] if isinstance(path, str | Path) else list(path))
    reading = _Load(lambda _: choice).run(sources)
    if reading.corpus is None:
        raise InputError(reading.problem)
    return reading.corpus


def read_files(
    files: Sequence[tuple[str, bytes]],
    choices: Mapping[str, TableChoice] | None = None,
    progress: Progress | None = None,
) -> Reading:
    """Read uploads. `choices` is keyed by `TablePreview.name`; `progress` gets 0 to 1."""
    load = _Load(lambda name: (choices or {}).get(name, TableChoice()), progress)
    return load.run([uploaded(name, data) for name, data in files])


@dataclass
class _Load:
    choice_for: Callable[[str], TableChoice]
    progress: Progress | None = None
    allowance: Allowance = field(default_factory=Allowance)
    worker: Worker = field(default_factory=Worker)
    parts: list[Part] = field(default_factory=list)
    tables: list[TablePreview] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    documents: int = 0
    reported: float = 0

    def run(self, sources: list[Source]) -> Reading:
        try:
            readable = (s for s in sources if is_readable(stem_and_extension(s.name)[1]))
            check_upload_size(sum(source.size for source in readable))
            for source, span in self._each(sources, (0, 1)):
                self._add_whole(source, span)
                check_document_count(self.documents)
            if not self.parts:
                raise InputError(self._why_nothing())
            corpus = assemble(self.parts, self.left_out)
        except InputError as error:
            return Reading(None, self.tables, str(error), tuple(self.left_out))
        finally:
            self.worker.stop()
        return Reading(corpus, self.tables, None, corpus.left_out)

    def _each(
        self, sources: list[Source], span: tuple[float, float]
    ) -> Iterator[tuple[Source, tuple[float, float]]]:
        """The user's files in order, each with its share of the progress bar."""
        ordered = in_natural_order([source for source in sources if not is_clutter(source.name)])
        start, end = span
        for place, source in enumerate(named_apart(ordered)):
            done = span[0] + (end - span[0]) * (place + 1) / len(ordered)
            yield source, (start, done)
            if self.progress and (done - self.reported >= _PROGRESS_STEP or done >= 1):
                self.reported = done
                self.progress(min(done, 1.0))
            start = done

    def _add_whole(self, source: Source, span: tuple[float, float]) -> None:
        """Past a limit, no part of a zip is kept."""
        parts, tables, left_out = len(self.parts), len(self.tables), len(self.left_out)
        try:
            self._add(source, span, depth=0)
        except LimitError as error:
            self.documents -= sum(part.documents for part in self.parts[parts:])
            del self.parts[parts:], self.tables[tables:], self.left_out[left_out:]
            self.left_out.append(LeftOut(source.name, str(error)))

    def _add(self, source: Source, span: tuple[float, float], depth: int) -> None:
        extension = stem_and_extension(source.name)[1]
        try:
            if any(part.startswith(".") for part in source.name.split("/")[1:]):
                raise InputError("It is hidden: its name, or its folder's, starts with a dot.")
            check_readable(extension)
            if not (data := source.load()):
                raise InputError("The file is empty.")
            if extension != ARCHIVE:
                self._keep(source.name, self._parse(extension, data))
                return
            if depth == _DEEPEST_ZIP:
                raise InputError(f"It is inside {_DEEPEST_ZIP} other zips: unpack them first.")
            members = archives.members(source.name, data, self.allowance)
            if all(is_clutter(member.name) for member in members):
                raise InputError("The zip holds no files.")
            for member, share in self._each(members, span):
                self._add(member, share, depth + 1)
                if self.documents > self.allowance.documents:
                    return
        except LimitError:
            raise
        except InputError as error:
            self.left_out.append(LeftOut(source.name, str(error)))

    def _parse(self, extension: str, data: bytes) -> Content:
        kind = format_of(extension, data)
        if not kind.isolated:
            return attempt(kind.read, data)
        counted = archives.measure_package(data, self.allowance) or len(data)
        content = self.worker.run(kind.read, data)
        self.allowance.spend_size(max(0, size_of(content) - counted))
        return content

    def _keep(self, name: str, content: Content) -> None:
        if isinstance(content, Document):
            if not content.text.replace("\0", "").replace("\ufeff", "").strip():
                raise InputError("The file holds no text.")
            self.parts.append(Part(name, content.text))
            left_out: Sequence[LeftOut] = content.left_out
        else:
            table = read_table(name, content, self.choice_for(name))
            self.tables.append(table.preview)
            if table.corpus is None:
                raise table.faults[0]
            self.parts.append(Part(name, table.corpus, len(table.corpus)))
            left_out = table.left_out
        self.documents += self.parts[-1].documents
        self.left_out += [LeftOut(f"{name}, {place}", reason) for place, reason in left_out]

    def _why_nothing(self) -> str:
        if not self.left_out:
            return "There are no files to read: choose some that hold text."
        quoted = [f"{place}: {reason}" for place, reason in self.left_out[:_REASONS_QUOTED]]
        if more := len(self.left_out) - len(quoted):
            quoted.append(f"{more:,} more could not be read either.")
        return " ".join(quoted)
