import html
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyromark import html as markdown_to_html
from sklearn.feature_extraction.text import TfidfVectorizer

import lexiscope
from lexiscope.core.storage import references
from lexiscope.pages.common import markup, tables
from tests.support.app import ROOT, VECTORS, VIEWS, param, problems, shown, visit


def link_to(*texts, **metadata):
    return references.save_corpus(lexiscope.Corpus.from_texts(texts, metadata=metadata)).reference


@pytest.mark.parametrize("link", VIEWS)
def test_every_view_opens_on_a_result(link):
    app = visit(link, corpus="cafe", vectors=VECTORS, colour="stars")
    assert problems(app) == []
    assert "import lexiscope" in app.code[0].value
    manual = (ROOT / "docs/links.md").read_text("utf-8")
    widgets = [key.removeprefix("url_") for key in app.session_state if key.startswith("url_")]
    assert [name for name in widgets if f"`{name}`" not in manual and "only." not in name] == []


VERSION_1 = ROOT / "tests/fixtures/store-v1"


@pytest.mark.parametrize(
    ("link", "expected"), json.loads((VERSION_1 / "links.json").read_text("utf-8")).items()
)
def test_released_links_still_open(link, expected, tmp_path, monkeypatch):
    monkeypatch.setenv(
        "LEXISCOPE_STORE", str(shutil.copytree(VERSION_1 / "store", tmp_path / "store"))
    )
    app = visit(link)
    assert expected in shown(app)
    assert not any("does not work here" in message for message in problems(app))


AWKWARD = {
    "punctuation": (["?!", "..."], {}),
    "stop words": (["the of", "and the"], {"stop": "english"}),
    "one word": (["fire"], {}),
    "identical": (["fire near sydney"] * 3, {}),
    "an empty document": (["fire burns. It is hot.", "", "zzzq"], {"stem": "english"}),
    "no vectors": (["我来到北京清华大学。", "مرحبا بالعالم"], {"tokenizer": "nltk"}),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_texts_get_a_result_or_one_plain_sentence(kind):
    texts, settings = AWKWARD[kind]
    for link in VIEWS:
        app = visit(link, corpus=link_to(*texts), vectors=VECTORS, **settings)
        assert all(": " in message for message in problems(app)), (link, problems(app))
        assert " nan" not in shown(app).lower(), link


@pytest.mark.parametrize(
    ("link", "texts", "cause"),
    [
        ("/terms", ["?!"], "no words"),
        ("/terms?stop=english", ["the of"], "stop word"),
        ("/terms", ["one document"], "one document"),
        ("/terms?min_df=5", ["a b", "b c"], "No term is left"),
        ("/perplexity", ["One sentence"], "2 or more sentences"),
        ("/search?q=zebra", ["a b", "b c"], "No document matches"),
        ("/search?view=heatmap", ["alone"], "two or more documents"),
    ],
)
def test_bad_input_names_its_cause(link, texts, cause):
    assert cause in problems(visit(link, corpus=link_to(*texts)))[0]


def test_counts_are_those_of_the_worked_example():
    table = visit("/terms?corpus=cat-hat&idf=none").dataframe[0].value
    assert list(table.columns) == ["and", "ate", "cat", "dog", "hat", "on", "sat", "the"]
    assert table.to_numpy().tolist() == [[0, 0, 1, 0, 1, 1, 1, 2], [1, 1, 1, 1, 1, 0, 0, 3]]


def test_the_scikit_learn_preset_overrides_other_settings():
    app = visit("/terms?corpus=sam&stop=english&stem=english&tf=log&min_df=2")
    app.button_group(key="preset").set_value("scikit-learn").run()
    expected = TfidfVectorizer().fit_transform(lexiscope.load_sample("sam").texts).toarray()
    assert np.allclose(app.dataframe[0].value, expected, atol=1e-4)
    scope = {"corpus": lexiscope.load_sample("sam")}
    exec(app.code[1].value, scope)
    assert np.allclose(scope["matrix"].toarray(), expected)


def test_training_perplexity_is_that_of_the_worked_example():
    page = shown(visit("/perplexity?corpus=sam&hold=nothing&alpha=0&kn=0&max_n=3"))
    assert all(value in page for value in ("9.7999", "1.4737", "1.3171"))


def test_infinite_perplexity_comes_with_its_unseen_count():
    second = link_to("Sam I do like cheese")
    page = shown(visit("/perplexity?corpus=sam&hold=text&alpha=0&alpha=1&max_n=3", second=second))
    # "cheese" is the one unseen word; "do like", "like <unk>" and "<unk> </s>" the unseen pairs.
    assert "1 for n = 1, 3 for n = 2" in page
    assert all(value in page for value in ("∞", "12.0739", "9.6320", "10.2889"))


def test_perplexity_is_coloured_by_group():
    corpus = link_to(*["a b."] * 30, *["b a a."] * 30, kind=["x"] * 30 + ["y"] * 30)
    app = visit("/perplexity?colour=kind&share=0.5", corpus=corpus)
    bars = json.loads(app.get("plotly_chart")[1].proto.spec)["data"][0]
    colours = dict(zip(bars["hovertext"], bars["marker"]["color"], strict=True))
    assert colours == {"x": markup.BLUE, "y": markup.ORANGE}


def test_search_names_the_words_that_it_could_not_use():
    page = shown(visit("/search?q=the+sydny+fire&stop=english"))
    assert "Not in these texts: sydny" in page
    assert "Removed as stop words: the" in page
    assert "Did you mean the sydney fire" in page


@pytest.mark.parametrize(
    "link",
    ["/terms?tf=cubed", "/terms?doc=999", "/terms?term=zzzq", "/perplexity?alpha=-1", "/perplexity?share=nan",
     "/?view=nowhere", "/?only.stars=5", "/?corpus=cafe&only.stars=9", "/search?page=99", "/?colour=stars"],
)  # fmt: skip
def test_an_invalid_value_is_reported(link):
    app = visit(link)
    assert link.split("?")[1].split("&")[-1] in problems(app)[0]
    next(button for button in app.button if button.label.startswith("Remove it")).click().run()
    assert problems(app) == []


@pytest.mark.parametrize("link", ["/terms?corpus=/etc/passwd", "/embeddings?vectors=/etc/passwd"])
def test_what_the_server_lacks_is_not_swapped(link):
    app = visit(link)
    assert "This server has no" in problems(app)[0]
    assert not app.dataframe and not app.get("plotly_chart")


def test_a_bad_paste_leaves_the_texts_loaded():
    app = visit("/?corpus=lecture")
    app.text_area[0].set_value("  \n ")
    next(button for button in app.button if button.label == "Load").click().run()
    assert "no text" in problems(app)[0]
    assert (param(app, "corpus"), app.metric[0].value) == ("lecture", "3")


def test_a_filter_narrows_every_number():
    app = visit(
        "/", corpus=link_to("a b", "c", "d e f", kind=["x", "y", "x"]), **{"only.kind": "x"}
    )
    assert [metric.value for metric in app.metric] == ["2", "5", "5"]


def test_removing_takes_the_document_that_is_shown():
    app = visit(
        "/?view=list", corpus=link_to("a", "b", "c", kind=["x", "y", "y"]), **{"only.kind": "y"}
    )
    app.main.multiselect[0].set_value([0]).run()
    next(button for button in app.button if button.label == "Remove").click().run()
    assert references.open_corpus(param(app, "corpus")).texts == ["a", "c"]


def test_training_waits_for_its_button_and_warns_of_little_text():
    app = visit("/embeddings?corpus=cafe&vectors=doc2vec")
    assert "demonstration" in shown(app) and not app.get("plotly_chart")
    next(button for button in app.button if button.label == "Start").click().run()
    assert not app.exception and len(app.get("plotly_chart")) == 1


def test_kept_negations_are_mentioned():
    assert "“not” are on your stop-word list" in shown(visit("/classify?corpus=cafe&stop=english"))


def scripts_result(app):
    scope = {}
    exec(app.code[0].value, scope)
    return scope["result"]


@pytest.mark.parametrize(
    ("link", "numbers"),
    [
        ("/terms?view=vocabulary&idf=smooth&longest=2", lambda r: r["idf"]),
        ("/terms?view=top&tf=log&norm=l1", lambda r: r["weight"]),
        ("/search?q=good+coffee&stem=english&only.stars=4", lambda r: r.scores),
        ("/search?q=cake&method=embedding", lambda r: r.scores),
        ("/search?view=similar&method=lsa&doc=4&split=sentences", lambda r: r.scores),
        ("/search?view=pairs", lambda r: r.cosines),
        ("/words?view=collocations&measure=pmi&own_stop=and", lambda r: r["PMI"]),
        ("/words?view=key&by=stars&a=1&b=5", lambda r: r["Log-likelihood"][:50]),
        ("/words?view=dispersion&words=good,rude", lambda r: r.summary["Unevenness"]),
        ("/embeddings?view=neighbours&pooling=sum&doc=2", lambda r: r.scores),
        ("/embeddings?view=words&word=coffee", lambda r: r["Cosine"]),
        ("/perplexity?alpha=0.3&seed=4&hold=document", lambda r: r["Held-out"]),
        ("/perplexity?view=folds&folds=3", lambda r: r["Held-out"]),
        (
            "/perplexity?view=sentence&text=good+tea&smoothing=kneser-ney",
            lambda r: r["Probability"],
        ),
        ("/classify?features=ngrams&cut=3", lambda r: r["F1"]),
        ("/classify?view=explain&text=not+good", lambda r: r["Push"]),
    ],
)
def test_the_python_panel_gives_the_numbers_on_the_page(link, numbers):
    app = visit(link, corpus="cafe", vectors=VECTORS)
    expected = [tables.rounded(float(value)) for value in numbers(scripts_result(app))]
    assert expected and set(expected) <= set(shown(app).split())


@pytest.mark.parametrize("link", ["/terms?norm=l2&page=2", "/embeddings?view=table&page=2"])
def test_the_python_panel_gives_the_grid(link):
    app = visit(link, corpus="cafe", vectors=VECTORS)
    assert np.allclose(scripts_result(app), app.dataframe[0].value, atol=1e-4)


@pytest.mark.parametrize("link", VIEWS)
def test_every_script_runs_and_keeps_quotes_as_text(link, capsys):
    trap = "'); raise SystemExit #\"\\"
    corpus = link_to(
        *lexiscope.load_sample("cafe").texts,
        **{trap: lexiscope.load_sample("cafe").metadata["stars"]},
    )
    app = visit(link, corpus=corpus, vectors=VECTORS, own_stop=trap, text=f"good {trap}")
    exec(app.code[0].value, {})
    assert capsys.readouterr().out.strip()


@given(
    st.lists(st.sampled_from([*"ab *_`[]()!<>&#$:/.@~|\\-", "www.", "http://"]), max_size=25).map(
        "".join
    )
)
def test_literal_markdown_shows_the_text_as_it_is(text):
    rendered = markdown_to_html(markup.literal(text))
    assert set(re.findall(r"</?(\w+)", rendered)) <= {"p", "code"}
    assert html.unescape(re.sub(r"</?(p|code)>", "", rendered)).split() == text.split()


def test_a_download_of_a_matrix_keeps_a_term_named_like_its_first_column():
    frame = tables.labelled(np.array([[1.0]]), pl.Series(["one"]), ["Document title"])
    assert frame.row(0) == ("one", 1.0)


def test_the_first_page_imports_no_heavy_library():
    program = (
        "import sys; from streamlit.testing.v1 import AppTest;"
        "app = AppTest.from_file('app.py', default_timeout=99).run(); assert app.metric[0].value == '300';"
        "print([name for name in ('gensim', 'nltk', 'sklearn') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr
