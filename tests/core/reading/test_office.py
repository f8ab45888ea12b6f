"""Read in this process, since the worker that guards them in a load is slow to start."""

import pytest

from lexiscope import read
from lexiscope.core.reading.aside import kinds_in
from lexiscope.core.reading.office import read_office
from lexiscope.core.reading.outline import entries, take_outline
from tests.support.documents import (
    WORD,
    docx,
    epub,
    odt,
    open_document,
    paragraph,
    run,
    unzipped,
    zipped,
)

STYLES = (
    f'<w:styles xmlns:w="{WORD}">'
    '<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:type="paragraph" w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Own"><w:basedOn w:val="Titre1"/></w:style></w:styles>'
)
COMMENT = f'<w:comment w:id="1" w:author="Ann">{paragraph(run("reword"))}</w:comment>'
COMMENTS = f'<w:comments xmlns:w="{WORD}">{COMMENT}</w:comments>'
CHUNK = paragraph(run("one")) + '<w:altChunk r:id="aFChunk"/>'
MHT = "MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>t=\nwo</p>"
ROW = "<w:tr><w:tc>{}</w:tc></w:tr>"
BOX = f"<w:txbxContent>{paragraph(run('boxed'))}</w:txbxContent>"
NOTE = (
    '<office:annotation xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>Ann</dc:creator>'
    "<dc:date>2024-01-31</dc:date><text:p>reword</text:p></office:annotation>"
)
HIDING = '<style:style style:name="H"><style:text-properties text:display="none"/></style:style>'

# The file, its words, and what is set aside with the words once that is kept.
CASES = {
    "docx hyphen": (docx(paragraph(run("well"), "<w:r><w:noBreakHyphen/></w:r>", run("known"))), "well-known"),
    "docx control": (
        docx(
            f"<w:tbl>{ROW.format(paragraph(run('one')))}<w:sdt><w:sdtContent>"
            f"{ROW.format(paragraph(run('two')))}</w:sdtContent></w:sdt></w:tbl>"
        ),
        "one two",
    ),
    "docx ruby": (
        docx(paragraph(f"<w:r><w:ruby><w:rt>{run('kan')}</w:rt>"
                       f"<w:rubyBase>{run('漢')}</w:rubyBase></w:ruby></w:r>", run("字"))),
        "漢字", "marks", "kan 漢字",
    ),
    "docx html chunk": (docx(CHUNK, aFChunk=("c.html", "<p>two</p>")), "one two"),
    "docx mht chunk": (docx(CHUNK, aFChunk=("c.mht", MHT)), "one two"),
    "docx docx chunk": (docx(CHUNK, aFChunk=("c.docx", docx(paragraph(run("two"))))), "one two"),
    "docx hidden": (
        docx(paragraph(run("one "), run("two", "<w:vanish/>"), run(" six", '<w:vanish w:val="0"/>'))),
        "one six", "hidden", "one two six",
    ),
    "docx hidden style": (
        docx(paragraph(run("one "), run("two", '<w:rStyle w:val="Secret"/>')), styles=("styles.xml", STYLES)),
        "one", "hidden", "one two",
    ),
    "docx comment": (docx(paragraph(run("one")), comments=("comments.xml", COMMENTS)), "one", "comments", "one reword"),
    "docx changes": (
        docx(paragraph(f"<w:ins>{run('new')}</w:ins><w:del><w:r><w:delText>old</w:delText></w:r></w:del>")),
        "new",
    ),
    "docx text box": (
        docx(paragraph(f'<w:r><m:AlternateContent xmlns:m="urn:m"><m:Choice>{BOX}</m:Choice>'
                       f'<m:Fallback>{BOX}</m:Fallback></m:AlternateContent></w:r>')),
        "boxed",
    ),
    "odt comment": (odt(f"<text:p>Keep {NOTE}this</text:p>"), "Keep this", "comments", "Keep reword this"),
    "odt ruby": (
        odt("<text:p><text:ruby><text:ruby-base>漢</text:ruby-base><text:ruby-text>kan</text:ruby-text></text:ruby>字</text:p>"),
        "漢字", "marks", "漢 kan 字",
    ),
    "odt hidden": (
        open_document("text", '<text:p>one<text:s/><text:span text:style-name="H">two</text:span></text:p>', HIDING),
        "one", "hidden", "one two",
    ),
    "odt note": (
        odt("<text:p>one<text:note><text:note-citation>1</text:note-citation>"
            "<text:note-body><text:p>six</text:p></text:note-body></text:note> two</text:p>"),
        "one two six",
    ),
    "epub loose": (epub("<p>fish & chips<br>and peas</p>", "<script/><p>last</p>"), "fish & chips and peas last"),
    "epub ruby": (epub("<ruby>漢<rp>(</rp><rt>kan</rt></ruby>字"), "漢字", "marks", "漢 kan 字"),
    "epub hidden": (epub('<p>one</p><ol hidden=""><li>two</li></ol>'), "one", "hidden", "one two"),
    "epub line number": (epub('<p>went out<span class="lnum">80</span></p>'), "went out", "marks", "went out 80"),
    "epub other number": (epub('<p>went out<span class="x3">80</span></p>'), "went out 80"),
}  # fmt: skip


def words(data, keep=()):
    document = read_office(data, frozenset(keep))
    return " ".join(take_outline(document.text)[0].split()), kinds_in(document.left_out)


@pytest.mark.parametrize("name", CASES)
def test_constructs_that_lose_or_splice_text(name):
    data, expected, *aside = CASES[name]
    assert words(data) == (expected, aside[:1])
    if aside:
        assert words(data, aside[:1]) == (aside[1], [])


def test_headings_are_known_by_style_in_any_language():
    heading = paragraph('<w:pPr><w:pStyle w:val="Own"/></w:pPr>', run("Two"))
    for data in (
        docx(paragraph(run("one")) + heading, styles=("styles.xml", STYLES)),
        odt('<text:p>one</text:p><text:h text:outline-level="1">Two</text:h>'),
        epub("<p>one</p><h1> Two</h1>"),
    ):
        text, outline = take_outline(read_office(data, frozenset()).text)
        assert (text, entries(outline)) == ("one\n\nTwo", [(5, 1)])


def test_missing_and_encrypted_chapters_are_listed():
    files = unzipped(epub("<p>one</p>", "<p>two</p>", "<p>six</p>"))
    del files["8.xhtml"]
    files["META-INF/encryption.xml"] = '<e><CipherReference URI="7.xhtml"/></e>'
    text, (missing, locked) = read_office(zipped(files), frozenset())
    assert (text, missing.place, locked.place) == ("one", "chapter “8.xhtml”", "chapter “7.xhtml”")
    assert "missing" in missing.reason
    assert "encrypted" in locked.reason


def test_an_epubs_style_sheet_hides_and_its_contents_name_the_headings():
    files = unzipped(epub('<p>Pier</p><p class="a off">no</p>', '<p>one</p><p id="s">Storm</p>'))
    extra = b'<item id="s" href="s.css" media-type="text/css"/><item id="n" href="toc.ncx"/>'
    files["book.opf"] = files["book.opf"].replace(b"</manifest>", extra + b"</manifest>")
    files["s.css"] = "@media print { .a { display: none } } p.off, .b { display: none }"
    points = (f'<navPoint><content src="{to}"/></navPoint>' for to in ("9.xhtml", "8.xhtml#s"))
    files["toc.ncx"] = f"<ncx>{''.join(points)}</ncx>"
    text, outline = take_outline(read_office(zipped(files), frozenset()).text)
    assert (text, entries(outline)) == ("Pier\n\none\n\nStorm", [(0, 1), (11, 1)])


def test_a_public_epub(shared):
    (text,) = read(shared / "data/public-files/wasteland.epub").texts
    assert "golden Cupidon peeped out\n" in text
