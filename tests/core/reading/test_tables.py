import csv
import datetime
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.core.reading.tables import TableChoice
from tests.support.documents import corpus_of, load, ods, places, xls, xlsx

HEADER = ["id", "opinion", "stars"]
TEXTS = ['The café’s "best" soup, by far.', "null", "Slow; we waited an hour.", "NA"]
METADATA = {"id": ["007", "008", "009", "010"], "stars": ["5", None, "1", "3"]}
ROWS = [list(row) for row in zip(METADATA["id"], TEXTS, ["5", "", "1", "3"], strict=True)]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
COLUMNS = {name: [record[name] for record in RECORDS] for name in HEADER}


def written(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def parquet(columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


CLEAN = written([HEADER, *ROWS])
SAME_TABLE = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "mac.csv": CLEAN.replace("\r\n", "\r"),
    "semicolons.csv": written([HEADER, *ROWS], delimiter=";").encode("cp1252"),
    "bars.csv": written([HEADER, *ROWS], delimiter="|"),
    "declared.csv": "sep=;\n" + written([HEADER, *ROWS], delimiter=";"),
    "quoted.csv": written([HEADER, *ROWS], quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "backslashes.csv": written([HEADER, *ROWS], doublequote=False, escapechar="\\", quoting=1),
    "gaps.csv": written([HEADER, ROWS[0], [], ["", "", ""], ["  "], *ROWS[1:], []]),
    "trailing.csv": CLEAN.replace("\r\n", ",\r\n"),
    "short-row.csv": CLEAN.replace("null,", "null"),
    "utf16.tsv": written([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "a.xlsx": xlsx({"Data": [HEADER, *([i, t, int(s) if s else None] for i, t, s in ROWS)]}),
    "a.xls": xls([HEADER, *ROWS]),
    "a.ods": ods([HEADER, *ROWS]),
    "a.parquet": parquet({**COLUMNS, "stars": [5.0, float("nan"), 1.0, 3.0]}),
    "a.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "records.json": json.dumps(RECORDS),
    "under-a-key.json": json.dumps({"result": {"items": RECORDS}}),
    "columns.json": json.dumps(COLUMNS),
    "indexed.json": json.dumps({name: dict(enumerate(v)) for name, v in COLUMNS.items()}),
    "split.json": json.dumps({"columns": HEADER, "index": [0, 1, 2, 3], "data": ROWS}),
    "rows.json": json.dumps([HEADER, *ROWS]),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_one_table_saved_in_many_ways(name):
    corpus = corpus_of(name, SAME_TABLE[name])
    assert (corpus.texts, corpus.metadata, corpus.left_out) == (TEXTS, METADATA, ())
    rows = [1, 5, 6, 7] if name == "gaps.csv" else [1, 2, 3, 4]
    assert (corpus.row.tolist(), corpus.titles) == (rows, [f"Row {row}" for row in rows])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Survey\n\n" + CLEAN, [1]),
        ("Survey,,\n,,\n" + CLEAN, [1]),
        ("Exported,2024-01-31\nBy,Ann\n\n" + CLEAN, [1, 2]),
        (written([HEADER, ["Number", "What did you think?", "Rating"], *ROWS]), [2]),
        (written([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]), [4]),
        (written([HEADER, ["1", " ", "2"], *ROWS]), [2]),
        (CLEAN + ",Total,9\n", [6]),
        (CLEAN + "\nEnd of report\n", [7]),
    ],
)
def test_rows_that_are_not_documents_are_listed_by_line(text, lines):
    corpus = corpus_of("a.csv", text)
    assert (corpus.texts, corpus.metadata) == (TEXTS, METADATA)
    assert places(corpus) == [f"a.csv, line {line}" for line in lines]


@pytest.mark.parametrize(
    "fault",
    ["2,Good, really,4", "2,Good, really,", "2,Broken\nin two,4", "2,4", '2,"Never closed,4'],
)
def test_a_line_whose_cells_may_have_slipped_is_refused_by_number(fault):
    text = f'id,text,stars\n1,"Two\nlines",5\n{fault}\n3,Fine food,2\n4,Poor food,1\n'
    assert load("a.csv", text).problem.startswith("a.csv: Line 4 has")


@pytest.mark.parametrize(
    ("name", "text", "texts"),
    [
        ("a.csv", "review\nGood, really\nBad, sadly\n", ["Good, really", "Bad, sadly"]),
        ("a.csv", 'review\n"Great" they said\nFine\n', ['"Great" they said', "Fine"]),
        ("a.csv", "Great food\nBad service\n", ["Great food", "Bad service"]),
        ("a.csv", "1,Great food\n2,Bad service\n", ["Great food", "Bad service"]),
        (
            "a.csv",
            "ham,See you\nspam,Win cash\nham,On my way",
            ["See you", "Win cash", "On my way"],
        ),
        ("a.csv", ",who,said\n0,Al,Great food\n1,Bo,Bad wine\n", ["Great food", "Bad wine"]),
        ("a.csv", "Menu,,\nA,B,C\nid,text,n\n1,Good,2\n2,Bad,3\n", ["Good", "Bad"]),
        ("a.csv", "link,said\nhttps://example.invalid/a/long/path,Good\n", ["Good"]),
        ("a.csv", "text,a,b\nOne,n/a,none\nTwo,1,2\nSix,3,4\n", ["One", "Two", "Six"]),
        ("a.tsv", 'id\ttext\n1\t"Oh\n2\tno"\n', ['"Oh', 'no"']),
        ("a.tsv", 'id\ttext\n1\t"Oh\nno"\n', ["Oh\nno"]),
        ("a.json", '["One", "Two"]', ["One", "Two"]),
        ("a.json", '{"a": "It was good.", "b": "It was bad."}', ["It was good.", "It was bad."]),
        ("a.json", '{"a": {"text": "One"}, "b": {"text": "Two"}}', ["One", "Two"]),
        ("a.json", '{"pos": ["One", "Two"], "neg": ["Three"]}', ["One", "Two", "Three"]),
        ("a.json", '{"text": "It was good.", "tags": ["a", "b"]}', ["It was good."]),
        ("a.json", r'[{"t\ud800": "a\ud800b\u0000c\r\nd"}]', ["a\ufffdb c\nd"]),
    ],
)
def test_proposals_for_other_shapes(name, text, texts):
    assert corpus_of(name, text).texts == texts


def test_titles_and_awkward_column_names():
    corpus = corpus_of("a.csv", "Title,text,tag,tag,,^.*$\nA,One,p,q,r,s\nB,Two,,,,\n,Three,,,,\n")
    assert corpus.titles == ["A", "B", "Row 3"]
    assert list(corpus.metadata) == ["tag", "tag (2)", "Column 5", "^.*$"]


def test_nested_json_is_flattened():
    record = '{"text": "Hi", "user": {"id": 12345678901234567890, "new": true}, "tags": ["a", "b"]}'
    expected = {"user.id": ["12345678901234567890"], "user.new": ["true"], "tags": ["a, b"]}
    assert corpus_of("a.json", f"[{record}]").metadata == expected


def test_json_faults_are_placed():
    corpus = corpus_of("a.jsonl", '{"text": "One"}\n\n{"text": \n{"text": null}\n{"text": "Two"}')
    assert corpus.texts == ["One", "Two"]
    assert sorted(places(corpus)) == ["a.jsonl, line 3", "a.jsonl, line 4"]
    assert "line 2" in load("a.json", '[{"text": "One"},\n{text}]').problem


def test_parquet_types_become_strings():
    columns = {"text": ["Hi"], "user": [{"n": 1}], "tags": [["a", "b"]], "photo": [b"\xff"]}
    corpus = corpus_of("a.parquet", parquet({**columns, "day": [datetime.date(2024, 1, 31)]}))
    assert corpus.metadata == {"user.n": ["1"], "tags": ["a, b"], "day": ["2024-01-31"]}
    assert places(corpus) == ["a.parquet, column “photo”"]


def test_a_sheet_keeps_its_row_numbers_and_shows_cells_plainly():
    day = datetime.datetime(2024, 1, 31)
    rows = [[], [], [None, "text", "day", "sum", "ok"], [None, "Hi", day, 0.1 + 0.2, True]]
    reading = load("a.xlsx", xlsx({"Data": [*rows, [None, None, day, 1, False]]}))
    assert reading.corpus.metadata == {"day": ["2024-01-31"], "sum": ["0.3"], "ok": ["TRUE"]}
    assert reading.tables[0].choice.header_row == 3
    assert places(reading.corpus) == ["a.xlsx, row 5"]


def test_the_fullest_sheet_is_proposed_and_another_can_be_chosen():
    data = xlsx({"Notes": [["text"], ["Hi"]], "Blank": [], "Data": [HEADER, *ROWS]})
    reading = load("a.xlsx", data)
    (preview,) = reading.tables
    assert (preview.name, preview.sheets) == ("a.xlsx", ["Notes", "Blank", "Data"])
    assert preview.choice == TableChoice("opinion", "", "Data", 1)
    assert (preview.columns, preview.rows["opinion"].to_list()) == (HEADER, TEXTS)
    assert places(reading.corpus) == ["a.xlsx, sheet “Notes”"]
    assert corpus_of("a.xlsx", data, sheet="Notes").texts == ["Hi"]
    assert load("a.xlsx", data, sheet="Blank").tables[0].sheets == preview.sheets


def test_choices_overrule_proposals():
    corpus = corpus_of("a.csv", CLEAN, text_column="ID", title_column="opinion")
    assert (corpus.texts, corpus.titles) == (METADATA["id"], TEXTS)
    assert corpus_of("a.csv", CLEAN, header_row=0).texts == ["opinion", *TEXTS]
    assert corpus_of("a.csv", CLEAN, header_row=3).texts == TEXTS[2:]
    assert corpus_of("a.csv", "title,text\nA,One", title_column="").metadata == {"title": ["A"]}


@pytest.mark.parametrize(
    ("text", "choice", "cause"),
    [
        (CLEAN, {"text_column": "body"}, "no column “body”"),
        (CLEAN, {"title_column": "name"}, "no column “name”"),
        (CLEAN, {"header_row": 99}, "Line 99 is empty"),
        (CLEAN, {"header_row": 5}, "Nothing is under the header"),
        ("Survey\n" + CLEAN, {"header_row": 1}, "Line 2 has 3 cells"),
        ("who,said\nAl,Good, really\nBo,Bad, sadly\n", {}, "Line 2 has 3 cells"),
        ("id,text\n1,\n2,\n", {}, "“text” is blank"),
        ("a,b\n1,2\n", {}, "No column holds words"),
    ],
)
def test_a_wrong_choice_keeps_the_preview(text, choice, cause):
    reading = load("a.csv", text, **choice)
    assert reading.corpus is None
    assert cause in reading.problem
    assert reading.tables[0].choice.text_column in reading.tables[0].columns


CELLS = st.lists(
    st.sampled_from([*"ab ,;|\t\n\"'\\é’字", "007", "null", "NA", "nan", "1.0"]), max_size=8
).map(lambda pieces: "".join(pieces).strip())
WRITERS = {
    "comma.csv": written,
    "semicolon.csv": lambda rows: written(rows, delimiter=";").encode("utf-8-sig"),
    "tab.tsv": lambda rows: written(rows, delimiter="\t").encode("utf-16"),
    "a.json": lambda rows: json.dumps([dict(zip(rows[0], r, strict=True)) for r in rows[1:]]),
}


@pytest.mark.parametrize("name", WRITERS)
@given(st.lists(st.tuples(CELLS.filter(bool), CELLS), min_size=1, max_size=8))
def test_tables_round_trip(name, pairs):
    rows = [[f"{number:03}", *pair] for number, pair in enumerate(pairs)]
    corpus = corpus_of(name, WRITERS[name]([["id", "text", "note"], *rows]), text_column="text")
    ids, texts, notes = map(list, zip(*rows, strict=True))
    assert (corpus.texts, corpus.left_out) == (texts, ())
    assert corpus.metadata == {"id": ids, "note": [note or None for note in notes]}
