import csv
from dataclasses import replace

import polars as pl
import pytest

import lexiscope
from lexiscope import Corpus
from lexiscope.core.corpus.rows import document_rows
from lexiscope.core.corpus.sheets import Sheet

NAMES = ["^a.*$", "Review text", "stars", "name"]
FILE = Corpus(
    pl.Series(["Good.", "Bad. Sad."]),
    pl.Series(["Ann", "Row 3"]),
    {"^a.*$": pl.Series(["007", "12"]), "stars": pl.Series(["5", "1"])},
    row=[1, 3],
    sheets=(
        Sheet(
            dict(zip(NAMES, NAMES, strict=True)) | {"Review text": "Review  text"},
            "Review text",
            "name",
            (0, 2),
            pl.DataFrame([["9", None, "3", "Bo"]], dict.fromkeys(NAMES, pl.String), orient="row"),
            (2,),
        ),
    ),
)


def test_the_file_comes_back_with_its_order_spelling_and_blank_rows():
    table = lexiscope.export_table(FILE.with_column("score", [0.5, 2.25]))
    assert table.columns == ["row", "^a.*$", "Review  text", "stars", "name", "score"]
    assert table.rows() == [
        (1, "007", "Good.", 5, "Ann", 0.5),
        (2, "9", None, 3, "Bo", None),
        (3, "12", "Bad. Sad.", 1, None, 2.25),
    ]


def test_a_text_comes_back_with_the_markup_that_reading_took_out():
    read = replace(FILE, marked_up=pl.Series([None, "Bad.<br>Sad."])).take([1, 0])
    assert document_rows(read, [0, 1], {})["Review  text"].to_list() == ["Bad.<br>Sad.", "Good."]


def test_a_filtered_table_has_only_its_documents():
    assert lexiscope.export_table(FILE.where({"stars": ["1"]}))["row"].to_list() == [3]


def test_added_files_and_pasted_texts_follow_in_order():
    table = lexiscope.export_table(Corpus.join([FILE, Corpus.from_texts(["Pasted"]), FILE]))
    assert table["row"].to_list() == [1, 2, 3, 1, 1, 2, 3]
    assert table["text"].to_list() == [None] * 3 + ["Pasted"] + [None] * 3
    assert table["Review  text"][4] == "Good."


def test_results_follow_the_users_columns_and_never_replace_them():
    table = document_rows(FILE, [1, 1, 0], {"stars": [7, 8, 9], "row": ["x", "y", "z"]})
    assert table.select("row", "stars", "stars_", "row_").rows() == [
        (3, 1, 7, "x"),
        (3, 1, 8, "y"),
        (1, 5, 9, "z"),
    ]
    assert document_rows(FILE, [], {"score": []}).shape == (0, 6)


@pytest.mark.parametrize("copies", [1, 3000])
def test_a_file_comes_back_from_its_link_cell_for_cell(tmp_path, copies):
    lines = [
        f"0{n * 7919},Tea &amp; cake were fine {n**3},31-Jul-18\n,,1-Aug-18\n"
        for n in range(copies)
    ]
    (path := tmp_path / "a.csv").write_text("code,review,when\n" + "".join(lines))
    corpus = lexiscope.open_corpus(lexiscope.save_corpus(lexiscope.read(path)).reference)
    assert corpus.texts[0].startswith("Tea & cake")
    assert lexiscope.export_table(corpus).drop("row").equals(pl.read_csv(path, infer_schema=False))


@pytest.mark.parametrize("text", ["review", "^r.*$"])
def test_cells_come_back_with_their_white_space(tmp_path, text):
    rows = [
        ["product ", text, "^a.*$"],
        ["Charcoal Fabric ", " It sounds very good to me. ", "a"],
        ["Charcoal Fabric", "It is bad.\nIt is so very sad.", " "],
        [" Dot", " ", "b "],
    ]
    with (file := tmp_path / "reviews.csv").open("w", newline="") as output:
        csv.writer(output).writerows(rows)
    corpus = lexiscope.open_corpus(lexiscope.save_corpus(lexiscope.read(file)).reference)
    assert corpus.metadata["product"] == ["Charcoal Fabric"] * 2
    table = lexiscope.export_table(corpus).drop("row")
    assert [table.columns, *map(list, table.rows())] == rows
    renamed = lexiscope.export_table(corpus.with_column("product", ["Echo", "Echo"]))
    assert renamed["product "].to_list() == ["Echo", "Echo", " Dot"]
