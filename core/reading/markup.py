"""HTML, Markdown and XML to paragraphs of plain text, and XML records to a grid."""

import re
from collections.abc import Mapping
from html.entities import html5
from xml.etree import ElementTree

from ..runtime.errors import InputError
from .content import Content, Document
from .records import list_grid
from .text import decode
from .xml_records import find_records, has_own_text, local_name


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HTML_BLOCKS = _tags(
    "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre "
    "section summary table tr ul"
)
_HTML_SPACED = _tags("td th option button label img input")
_HTML_UNSEEN = _tags("title script style template noscript iframe noembed noframes svg rt rp")
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*\n(?:(?:[\w-]+:|[ \t#-]).*\n){0,100}?---\n")
_FOOTNOTE_MARK = re.compile(r"^\[\^\w+\]:|\[\^\w+\]", re.MULTILINE)
_INNER_LINE_END = re.compile(
    r"(?:(?<!>)|(?<=</em>)|(?<=</strong>)|(?<=</a>)|(?<=</code>)|(?<=</del>))\n"
)

_XML_BLOCKS = _tags("p para head div lg sp item note")
_XML_LINES = _tags("l lb br")
_XML_SPACED = _tags("w s cell")
_XML_INLINE = _tags(
    "hi emph emphasis i b em strong span foreign persName placeName orgName rs ref pc c pb seg "
    "choice corr reg expan add supplied unclear said"
)
_TEI_APPARATUS = _tags("teiHeader fw del rdg")
_TEI_SUPERSEDED = _tags("sic orig abbr")
# Marks that XML itself can't contain.
_MID_WORD, _LINE_BREAK = "\0", "\v"
# Not a lone space, which is most of them and needs no change.
_SPACES = re.compile(r"[ \t\n\f](?:(?<! )[ \t\n\f]*|[ \t\n\f]+)")


class _Paragraphs:
    """Collects text as a browser lays it out: white space collapses, and only breaks count."""

    def __init__(self) -> None:
        self._pieces: list[str] = []

    def add(self, text: str | None) -> None:
        if text:
            self._pieces.append(_SPACES.sub(" ", text))

    def add_verbatim(self, text: str) -> None:
        self._pieces.append(text)

    def text(self) -> str:
        lines = (_SPACES.sub(" ", line).strip() for line in "".join(self._pieces).split("\n"))
        return re.sub("\n{3,}", "\n\n", "\n".join(lines))


class _HtmlTarget(_Paragraphs):
    """Takes the parser's events, since its tree drops whatever is nested too deeply."""

    def __init__(self) -> None:
        super().__init__()
        self._unseen_depth = 0
        self._pre_depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
        if self._unseen_depth or tag in _HTML_UNSEEN or (hidden and tag not in ("html", "body")):
            self._unseen_depth += 1
            return
        self._pre_depth += tag == "pre"
        self.add_verbatim("\n" if tag == "br" else self._edge(tag))

    def end(self, tag: str) -> None:
        if self._unseen_depth:
            self._unseen_depth -= 1
            return
        self._pre_depth -= tag == "pre"
        self.add_verbatim(self._edge(tag))

    def data(self, text: str) -> None:
        if not self._unseen_depth:
            (self.add_verbatim if self._pre_depth else self.add)(text)

    def close(self) -> Document:
        return Document(self.text())

    @staticmethod
    def _edge(tag: str) -> str:
        return "\n\n" if tag in _HTML_BLOCKS else " " if tag in _HTML_SPACED else ""


def _from_html(html: str) -> Document:
    from lxml import etree

    parser = etree.HTMLParser(target=_HtmlTarget(), encoding="utf-8", huge_tree=True)
    document: Document = etree.fromstring(html.encode() or b" ", parser)
    return document


def read_html(data: bytes) -> Document:
    return _from_html(decode(data))


def read_markdown(data: bytes) -> Document:
    from pyromark import Options, html

    extras = Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS
    source = _FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", decode(data)))
    # Lines stay lines, as in a text file.
    return _from_html(_INNER_LINE_END.sub("<br>", html(source, options=extras)))


def read_xml(data: bytes) -> Content:
    # ElementTree never loads an external entity. Those that a DTD would define are HTML's.
    parser = ElementTree.XMLParser()
    parser.entity.update({name.rstrip(";"): text for name, text in html5.items()})
    try:
        root = ElementTree.fromstring(decode(data).lstrip(), parser)
    except ElementTree.ParseError as error:
        raise InputError(
            f"The XML can't be read ({error}): mend it there. External entities are never loaded."
        ) from None
    if local_name(root.tag) == "html":
        return read_html(data)
    records = find_records(root, _text_of)
    return [list_grid(records)] if records else Document(_text_of(root))


def _text_of(element: ElementTree.Element) -> str:
    paragraphs = _Paragraphs()
    _add_element(element, paragraphs, in_prose=False)
    text = re.sub(f" ?{_MID_WORD}+ ?", "", paragraphs.text())
    # Each verse asks for a break on both sides; neighbours share one.
    return re.sub(rf" ?{_LINE_BREAK}\s*", "\n", text)


def _add_element(element: ElementTree.Element, paragraphs: _Paragraphs, in_prose: bool) -> None:
    """Unknown elements are inline amid text, and paragraphs elsewhere."""
    tag = local_name(element.tag)
    if tag in _XML_LINES:
        edge = _MID_WORD if element.get("break") == "no" else _LINE_BREAK
    elif tag in _XML_SPACED:
        edge = " "
    else:
        edge = "" if tag in _XML_INLINE or (in_prose and tag not in _XML_BLOCKS) else "\n\n"
    in_prose = edge != "\n\n" or has_own_text(element)
    paragraphs.add_verbatim(edge)
    paragraphs.add(element.text)
    for child in element:
        name = local_name(child.tag)
        if name not in _TEI_APPARATUS and not (tag == "choice" and name in _TEI_SUPERSEDED):
            _add_element(child, paragraphs, in_prose)
        paragraphs.add(child.tail)
    paragraphs.add_verbatim(edge)
