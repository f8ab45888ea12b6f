from datetime import date

from tests.support.app import link_to, param, press, problems, scripts_result, visit, widget


def test_ambiguous_dates_are_asked_about_once():
    app = visit("/?view=list", corpus=link_to("a", "b", day=["03/04/2024", "01/05/2024"]))
    press(app, "Day first: 3 April 2024")
    assert scripts_result(app)["day"].to_list() == [date(2024, 4, 3), date(2024, 5, 1)]
    assert not [button for button in app.button if button.label.startswith("Month first")]


def test_a_result_becomes_a_column_that_filters_and_goes_with_its_filter():
    app = visit("/?view=list", corpus=link_to("a b c", "a", "b c"))
    press(app, "Add the length")
    assert param(app, "column.1").startswith('["length","length"')
    widget(app, "only.length").set_value(["2", "3"]).run()
    assert scripts_result(app)["length"].to_list() == [3, 2]
    press(app, "Drop")
    assert set(app.query_params) == {"corpus", "view"}


def test_a_column_that_cannot_be_made_says_so_and_the_page_goes_on():
    app = visit('/?view=list&column.1=["n","count"]', corpus=link_to("a", "b"))
    assert "can't be made" in problems(app)[0] and len(scripts_result(app)) == 2
    press(app, "Remove this column")
    assert not problems(app)
