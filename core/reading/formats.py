"""Which reader takes which file. A new format is one line in `FORMATS`."""

from functools import partial
from typing import NamedTuple

from ..runtime.errors import InputError
from .content import Document
from .delimited import read_delimited
from .isolation import Reader
from .markup import read_html, read_markdown, read_xml
from .office import read_office
from .parquet import read_parquet
from .pdf import read_pdf
from .records import read_json, read_json_lines
from .text import decode
from .workbooks import read_workbook

ARCHIVE = "zip"


class Format(NamedTuple):
    read: Reader
    # For parsers whose time or memory is not bounded by the file's size.
    isolated: bool = False
    # First bytes that prove the format, whatever the file is called.
    signature: bytes = b""


def read_plain_text(data: bytes) -> Document:
    return Document(decode(data))


FORMATS = {
    extension: kind
    for extensions, kind in {
        "txt text": Format(read_plain_text),
        "md markdown": Format(read_markdown, isolated=True),
        "csv": Format(read_delimited),
        "tsv tab": Format(partial(read_delimited, usual="\t")),
        "xlsx xlsm xls ods": Format(read_workbook, isolated=True),
        "json": Format(read_json),
        "jsonl ndjson": Format(read_json_lines),
        "parquet": Format(read_parquet, isolated=True),
        "html htm xhtml": Format(read_html),
        "xml tei": Format(read_xml, isolated=True),
        "pdf": Format(read_pdf, isolated=True, signature=b"%PDF-"),
        "docx odt epub": Format(read_office, isolated=True),
        "rtf": Format(read_office, isolated=True, signature=b"{\\rtf"),
    }.items()
    for extension in extensions.split()
}
EXTENSIONS = (*FORMATS, ARCHIVE)
_SIGNED = [kind for kind in FORMATS.values() if kind.signature]


def is_readable(extension: str) -> bool:
    # Many published corpora are plain text files with no extension.
    return not extension or extension in EXTENSIONS


def check_readable(extension: str) -> None:
    if not is_readable(extension):
        raise InputError(
            f"Lexiscope doesn't read .{extension} files: save it as txt, CSV, DOCX or PDF."
        )


def format_of(extension: str, data: bytes) -> Format:
    proven = (kind for kind in _SIGNED if data.startswith(kind.signature))
    return next(proven, FORMATS[extension or "txt"])
