"""What only a real browser can show: the address bar, clicks on charts, privacy and safety."""

import csv
import functools
import io
import random
import re
import shutil
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

import lexiscope
from lexiscope.core.storage import references
from tests.support.app import VECTORS, VIEWS
from tests.support.browser import free_port, serve
from tests.support.paths import unavailable

from .test_four_jobs import downloaded

PAGES = ["Terms", "Search", "Words", "Embeddings", "Perplexity", "Classify", "Texts"]


def long_text(marker):
    chance = random.Random(marker)
    return "\n".join(f"{marker} {chance.getrandbits(200):x}" for _ in range(300))


def test_a_deep_link_works_as_the_first_request(arrive, offline, tmp_path):
    with serve(tmp_path, offline) as fresh:
        visitor = arrive("/search?corpus=news&q=bushfire+near+sydney", at=fresh)
        expect(visitor.main.locator("article")).to_have_count(10)
        expect(visitor.main.locator("article mark").first).to_have_text("bushfire")
        expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text("300 documents")


def test_texts_and_settings_survive_every_change_of_page(arrive, tmp_path):
    (tmp_path / "a.txt").write_text("The fire is near. The fire is hot.")
    (tmp_path / "b.csv").write_text("id,review\n1,Rain fell on the city.\n2,\n3,The city is dry.\n")
    visitor = arrive(f"/?vectors={VECTORS}")
    visitor.upload(tmp_path / "a.txt", tmp_path / "b.csv")
    visitor.press("Load")
    expect(visitor.main).to_contain_text("Left out: 1")
    visitor.press("Paste")
    visitor.paste("One more fire", "Add to the loaded texts")
    visitor.choose("Stop words", "English")
    for title in PAGES:
        visitor.go_to(title)
        expect(visitor.page.locator("h1")).to_have_text(title)
        expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text("4 documents · 11 tokens")
        expect(visitor.page.get_by_test_id("stAlert")).to_have_count(0)


def test_back_and_reload_bring_back_the_view(arrive):
    visitor = arrive("/search?corpus=news&q=fire")
    first = visitor.main.locator("article").first.inner_text()
    visitor.type("Query", "cricket")
    visitor.choose("Stemming", "English stems")
    visitor.click(visitor.main.locator("article .chip a"))
    expect(visitor.field("Word or phrase")).to_have_value("cricket")
    assert visitor.params["stem"] == ["english"]
    for _ in range(3):
        with visitor.rerun():
            visitor.page.go_back()
    for _ in range(2):
        expect(visitor.field("Query")).to_have_value("fire")
        expect(visitor.field("Stemming")).to_have_value("None")
        assert visitor.main.locator("article").first.inner_text() == first
        visitor.open(visitor.page.url)


def test_a_page_is_as_it_was_left(arrive):
    visitor = arrive("/search?q=cricket&method=tfidf")
    visitor.go_to("Terms")
    visitor.go_to("Search")
    assert visitor.params == {"corpus": ["news"], "q": ["cricket"], "method": ["tfidf"]}


def test_only_the_uploader_can_delete_and_links_outlive_a_restart(arrive, offline, tmp_path):
    with serve(tmp_path, offline) as first:
        owner = arrive(at=first)
        owner.paste(long_text("zebra"))
        link = f"/search?corpus={owner.params['corpus'][0]}&q=zebra"
        owner.open(link)
        expect(owner.page.get_by_text("Delete these texts")).to_be_visible()
        assert "zebra" not in arrive(at=first).page.content()

        with serve(tmp_path, offline) as second:
            reader = arrive(link, at=second)
            expect(reader.main).to_contain_text("300 matching documents")
            expect(reader.page.get_by_test_id("stSidebar")).to_contain_text(
                "until they are deleted"
            )
            expect(reader.page.get_by_text("Delete these texts")).to_have_count(0)

            owner.page.get_by_text("Delete these texts").click()
            owner.press("Delete for good")
            expect(owner.page.get_by_test_id("stSidebar")).to_contain_text("News stories")
            reader.type("Query", "zebra again")
            expect(reader.main.locator("article")).to_have_count(0)
            expect(reader.page.get_by_test_id("stAlert")).to_contain_text("deleted")


def test_users_text_causes_no_request_and_no_script(arrive, server, tmp_path):
    bait = f"{server.address}/bait"
    traps = [
        f"![a]({bait}.png)",
        f"<img src={bait} onerror=window.ran=1>",
        f"<a href='{bait}'>x</a><script>window.ran=1</script>",
        f"`` ![b]({bait}) $x$ :red[y] **z**",
        "=1+1",
    ]
    column = f"![c]({bait}) <img src={bait}>"
    file = tmp_path / "![d](bait) <img src=bait onerror=ran=1>.csv"
    with file.open("w", newline="") as stream:
        rows = [
            [traps[n % 5], f"{traps[n % 5]} good fire {n}. {traps[n % 4]} near", traps[n % 2]]
            for n in range(20)
        ]
        csv.writer(stream).writerows([["title", "text", column], *rows, [traps[0], "", ""]])

    visitor, requests = arrive(), []
    visitor.page.on("request", lambda request: requests.append(request))
    visitor.upload(file)
    visitor.press("Load")
    expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text(file.name)
    shared = {
        "corpus": visitor.params["corpus"][0],
        "colour": column,
        "tokenizer": "whitespace",
        "vectors": VECTORS,
    }
    typed = dict.fromkeys(
        ["q", "text", "word", "words", "start", "own_stop", "lower"], traps[0] + " " + traps[1]
    )
    for link in [*VIEWS, "/?corpus=", "/embeddings?vectors="]:
        for extra in ({}, typed) if "?view=" in link else ({},):
            given = {k: v for k, v in (shared | extra).items() if f"{k}=" not in link}
            own = link + (quote(traps[0]) if link.endswith("=") else "")
            with visitor.rerun():
                visitor.follow(f"{own}&{urlencode(given)}")
            assert visitor.page.locator("img[src*=bait], a[href$=bait]").count() == 0, link
    assert visitor.page.evaluate("window.ran") is None
    assert [
        r.url
        for r in requests
        if "bait" in r.url.split("?")[0] or not r.url.startswith((server.address, "blob:", "data:"))
    ] == []

    visitor.open(f"/?view=list&corpus={shared['corpus']}")
    assert all(trap in visitor.main.inner_text() for trap in traps)
    cells = [
        cell
        for row in csv.reader(io.StringIO(downloaded(visitor, "CSV").decode("utf-8-sig")))
        for cell in row
    ]
    assert "'=1+1" in cells and not any(cell.startswith("=") for cell in cells)


def test_charts_save_as_png_and_svg_and_lead_to_the_concordance(arrive):
    visitor = arrive("/words?corpus=cat-hat")
    assert downloaded(visitor, "Save the chart as PNG").startswith(b"\x89PNG")
    assert b"Corpus frequency" in downloaded(visitor, "Save the chart as SVG")
    assert downloaded(visitor, "Save the cloud as PNG").startswith(b"\x89PNG")
    words = re.findall(r">(\w+)</text>", downloaded(visitor, "Save the cloud as SVG").decode())
    assert sorted(words) == ["and", "ate", "cat", "dog", "hat", "on", "sat", "the"]
    bar = visitor.main.locator(".point path").first.bounding_box()
    visitor.page.mouse.move(bar["x"] + 20, bar["y"] + 5, steps=5)
    expect(visitor.main.locator(".hovertext")).to_contain_text("the: 5")
    with visitor.rerun():
        # Plotly loses a click that comes within 50 ms of a move, and `click` moves first.
        visitor.page.mouse.down()
        visitor.page.mouse.up()
    expect(visitor.main).to_contain_text("5 occurrences")


def test_matrices_download_with_their_labels(arrive):
    visitor = arrive("/terms?corpus=cat-hat&idf=none")
    assert (
        downloaded(visitor, "CSV").decode("utf-8-sig").splitlines()[2]
        == '"Document 2",1.0,1.0,1.0,1.0,1.0,0.0,0.0,3.0'
    )
    assert (
        len(zipfile.ZipFile(io.BytesIO(downloaded(visitor, "Whole sparse matrix"))).namelist()) == 3
    )
    visitor.open(f"/embeddings?corpus=cafe&view=table&vectors={VECTORS}")
    archive = zipfile.ZipFile(io.BytesIO(downloaded(visitor, "For the Embedding Projector")))
    assert sorted(len(archive.read(name).splitlines()) for name in archive.namelist()) == [86, 87]


def test_a_lasso_lists_documents_and_travels_in_the_link(arrive):
    visitor = arrive(f"/embeddings?vectors={VECTORS}")
    box = visitor.main.locator(".nsewdrag").bounding_box()
    corners = [
        (box["x"] + box["width"] * x, box["y"] + box["height"] * y)
        for x, y in ((0.3, 0.2), (0.7, 0.2), (0.7, 0.8), (0.3, 0.8))
    ]
    visitor.page.mouse.move(*corners[0])
    visitor.page.mouse.down()
    for corner in corners[1:]:
        visitor.page.mouse.move(*corner, steps=8)
    with visitor.rerun():
        visitor.page.mouse.up()
    selected = visitor.main.get_by_text("documents selected").inner_text()
    assert 10 < int(selected.split()[0]) < 300
    expect(arrive(visitor.page.url).main).to_contain_text(selected)


def test_uploaded_vectors_are_named_by_the_link(arrive, tmp_path):
    (tmp_path / "mine.txt").write_text("cat 1 0\nhat 1 1\ndog 0 1\n")
    visitor = arrive(f"/embeddings?corpus=cat-hat&view=words&word=cat&vectors={VECTORS}")
    visitor.page.get_by_text("Word vectors:").click()
    with visitor.rerun():
        visitor.page.locator("input[type=file]").set_input_files(tmp_path / "mine.txt")
    visitor.press("Use this file")
    expect(arrive(visitor.page.url).main.locator("tbody tr").first).to_have_text("hat0.7071")


def test_the_default_vectors_are_streamed_once_and_named(arrive, offline, google_sample, tmp_path):
    name = "word2vec-google-news-300"
    (tmp_path / name).mkdir()
    shutil.copyfile(google_sample, tmp_path / name / f"{name}.gz")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        with serve(
            tmp_path / "data",
            offline | {"LEXISCOPE_VECTORS_MIRROR": f"http://127.0.0.1:{mirror.server_port}"},
        ) as fresh:
            visitor = arrive("/embeddings?view=words", at=fresh)
            mirror.shutdown()
            assert visitor.params["vectors"] == ["google-news-200k"]
            expect(arrive("/embeddings?view=words", at=fresh).main).to_contain_text("queen0.7118")


def test_without_googles_host_the_page_says_so_and_uses_minilm(arrive):
    try:
        lexiscope.load_vectors("minilm")
    except lexiscope.InputError:
        unavailable("needs the MiniLM model from Hugging Face")
    visitor = arrive("/embeddings")
    expect(visitor.main).to_contain_text("could not be downloaded")
    expect(visitor.main).to_contain_text("Word vectors: MiniLM word table")
    assert visitor.params["vectors"] == ["minilm"]


def test_with_no_vectors_at_all_the_page_says_how_to_supply_some(arrive, offline, tmp_path):
    closed = {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    with serve(tmp_path, offline | closed) as fresh:
        expect(arrive("/embeddings", at=fresh).page.get_by_test_id("stAlert")).to_contain_text(
            "upload it under Word vectors"
        )


@pytest.mark.parametrize(
    "link", ["/", "/terms", "/search", "/words?view=concordance", "/perplexity", "/classify"]
)
def test_nothing_spills_over_a_phone_screen(arrive, link):
    visitor = arrive(f"{link}{'&' if '?' in link else '?'}corpus=cafe", width=390)
    assert visitor.main.evaluate("main => main.scrollWidth - main.clientWidth") == 0


def test_right_to_left_text_reads_right_to_left(arrive):
    reference = references.save_corpus(
        lexiscope.Corpus.from_texts(["ذهب الولد إلى المدرسة."])
    ).reference
    visitor = arrive(f"/?view=read&corpus={reference}")
    first, last = (
        visitor.main.get_by_role("link", name=w).bounding_box()["x"] for w in ("ذهب", "المدرسة")
    )
    assert first > last
