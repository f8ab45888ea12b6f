import pytest

from tests.support.documents import corpus_of, places

TEXTS = ["The soup was very good.", "We waited for an hour."]


@pytest.mark.parametrize(
    "record",
    [
        '<review id="{id}"><body>{text}</body></review>',
        "<review><id>{id}</id><body>{text}</body></review>",
        '<review id="{id}">{text}</review>',
        '<row id="{id}" body="{text}"/>',
    ],
)
def test_a_document_a_record(record):
    records = "\n".join(record.format(id=f"00{n}", text=text) for n, text in enumerate(TEXTS))
    corpus = corpus_of("a.xml", f'<export xmlns="urn:x"><all>{records}</all></export>')
    assert (corpus.texts, corpus.metadata) == (TEXTS, {"id": ["000", "001"]})


def test_fields_may_repeat_be_missing_or_hold_markup():
    xml = """<posts>
    <post><title>Soup</title><tag>a</tag><tag>b</tag>
      <body lang="en"><p>It was <b>ver</b>y good.</p><p>We came back.</p></body></post>
    <post><title>Blank</title></post></posts>"""
    corpus = corpus_of("a.xml", xml)
    assert (corpus.titles, corpus.texts) == (["Soup"], ["It was very good.\n\nWe came back."])
    assert corpus.metadata == {"tag": ["a, b"], "body.lang": ["en"]}
    assert places(corpus) == ["a.xml, record 2"]


@pytest.mark.parametrize(
    "xml",
    [
        '<text><p n="1">{}</p><p n="2">{}</p></text>',
        "<book><part><p>{}</p></part><part><p>{}</p></part></book>",
        "<story><bit>{}</bit><bit>{}</bit></story>",
        '<story><by id="1"/><by id="2"/><lead>{}</lead><rest>{}</rest></story>',
    ],
)
def test_the_parts_of_one_text_stay_together(xml):
    assert corpus_of("a.xml", xml.format(*TEXTS)).texts == ["\n\n".join(TEXTS)]
