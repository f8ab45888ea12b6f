import pytest

from tests.support.app import link_to, param, press, problems, scripts_result, shown, visit, widget


def reviews():
    return link_to(
        *("poor sound, poor sound", "no sound", "poor screen", "lovely screen", "lovely screen"),
        stars=["1", "2", "1", "5", "4"],
        day=["31-Jul-18", "1-Jul-18", "2-Jul-18", "30-May-18", "3-May-18"],
        product=["Dot", "Dot", "Dot", "Show", "Show"],
    )


def test_a_question_is_asked_by_the_controls_and_the_script_gives_its_numbers():
    app = visit("/compare?to.stars=2", corpus=reviews())
    widget(app, "measure").set_value("mentions").run()
    widget(app, "words").set_value("sound").run()
    widget(app, "period").set_value("month").run()
    widget(app, "by").set_value("product").run()
    table = scripts_result(app).select("Group", "Period", "Count", "Documents")
    assert table.rows() == [("Dot", "2018-07", 2, 3)] and not problems(app)


def test_a_point_shows_its_arithmetic_its_documents_and_its_groups_key_words():
    app = visit("/compare?measure=mean&over=none&by=product&point=2", corpus=reviews())
    assert r"\frac{9}{2} = 4.5" in shown(app) and "lovely screen 2 0" in shown(app)
    press(app, "Keep only these 2")
    assert scripts_result(app)["Group"].to_list() == ["Show"] and not param(app, "point")


@pytest.mark.parametrize("measure", ["documents", "rate", "share", "mean"])
@pytest.mark.parametrize("axes", ["by=none", "by=title", "over=none", "over=none&by=stars"])
def test_every_measure_is_drawn_over_every_axis(measure, axes):
    app = visit(f"/compare?measure={measure}&{axes}&point=1", corpus=reviews())
    assert app.get("plotly_chart") and not problems(app)


def test_themes_can_be_found_from_here():
    texts = ["cat purrs", "dog barks", "cat purrs loudly", "dog barks loudly"] * 3
    corpus = link_to(*texts, shop=list("ab") * 6)
    app = visit("/compare?measure=share&by=shop", corpus=corpus)
    press(app, "Find themes")
    assert widget(app, "of").value == "theme" and not problems(app)
    assert sorted(scripts_result(app)["Count"]) == [0, 0, 6, 6]
