"""Small files of each format, built by hand or by a library other than the one that reads them."""

import io
import struct
import zipfile
import zlib

import openpyxl

from lexiscope.core.reading.batch import read_files
from lexiscope.core.reading.tables import TableChoice

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def load(name, data, keep=(), encoding=None, **choice):
    data = data.encode() if isinstance(data, str) else data
    return read_files([(name, data)], {name: TableChoice(**choice)}, {name: encoding}, keep)


def corpus_of(name, data, **choice):
    reading = load(name, data, **choice)
    assert reading.problem is None
    return reading.corpus


def text_of(name, data, **choice):
    (text,) = corpus_of(name, data, **choice).texts
    return text


def places(corpus):
    return [item.place for item in corpus.left_out]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx(sheets, **far_cells):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for address, value in far_cells.items():
            sheet[address] = value
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def open_document(kind, body, styles=""):
    spaces = " ".join(f'xmlns:{n}="{OFFICE}:{n}:1.0"' for n in ("office", "text", "table", "style"))
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OFFICE}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{styles}<office:body><office:{kind}>{body}"
            f"</office:{kind}></office:body></office:document-content>",
        }
    )


def odt(body):
    return open_document("text", body)


def ods(rows, repeat=1):
    cell = (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{repeat}">'
        "<text:p>{}</text:p></table:table-cell>"
    )
    row = f'<table:table-row table:number-rows-repeated="{repeat}">{{}}</table:table-row>'
    body = "".join(row.format("".join(map(cell.format, cells))) for cells in rows)
    return open_document("spreadsheet", f'<table:table table:name="Data">{body}</table:table>')


def xls(rows):
    """BIFF8 records, in a compound file of one stream. Numbers have the format 000."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def head(offset):
        padded = record(0x41E, struct.pack("<HHB", 164, 3, 0) + b"000")
        style = record(0xE0, struct.pack("<HHH14x", 0, 164, 0xFFF4))
        sheet = record(0x85, struct.pack("<IHBB", offset, 0, 4, 0) + b"Data")
        return begin(5) + padded + style + sheet + record(10)

    labels = b"".join(
        record(0x204, struct.pack("<4HB", r, c, 0, len(text), 1) + text.encode("utf-16-le"))
        if isinstance(text, str)
        else record(0x203, struct.pack("<3Hd", r, c, 0, text))
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    )
    stream = (head(len(head(0))) + begin(0x10) + labels + record(10)).ljust(4096, b"\0")

    def entry(name, kind, child, start, size):
        label = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", label, len(label), kind, 1, -1, -1, child, start, size)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x9i", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    chains = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return sectors + stream


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def docx(body, footnote="", **parts):
    """Each of `parts` is named by its kind, and is its file's name and content."""

    def links(*targets):
        items = "".join(
            f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
            for kind, target in targets
        )
        return f'<Relationships xmlns="{PACKAGE}/relationships">{items}</Relationships>'

    spaces = f'xmlns:w="{WORD}" xmlns:r="{RELATIONS}"'
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"/>',
            "_rels/.rels": links(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": links(
                ("footnotes", "footnotes.xml"),
                ("hyperlink", "https://example.invalid/menu"),
                *((kind, name) for kind, (name, _) in parts.items()),
            ),
            **{f"word/{name}": content for name, content in parts.values()},
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f'<w:footnotes {spaces}><w:footnote w:id="2">{footnote}'
            "</w:footnote></w:footnotes>",
        }
    )


def epub(*chapters):
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="{9 - n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in numbers
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><body>{}</body></html>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": f'<container xmlns="{OFFICE}:container"><rootfiles>'
            '<rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"{9 - n}.xhtml": page.format(chapters[n]) for n in numbers},
        }
    )


SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "


def lines_at(*lines):
    return "".join(f"BT /F 12 Tf {x} {y} Td ({text}) Tj ET " for x, y, text in lines)


def pdf(*pages):
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
    ]
    for page in pages:
        packed = zlib.compress(page.encode("cp1252"))
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R/Resources<</Font<</F"
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>>>"
            % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(packed), packed),
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % item for item in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"
