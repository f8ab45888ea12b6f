from playwright.sync_api import expect

from tests.support.app import link_to, press, shown, visit


def test_repeats_can_be_left_out_of_every_page():
    app = visit("/", corpus=link_to("red tea", "green tea", "red tea"))
    assert "1 document repeats an earlier one" in shown(app)
    press(app, "Leave out")
    assert app.metric[0].value == "2" and "repeats" not in shown(app)


def test_a_bar_filters_and_a_theme_leads_to_its_documents(arrive):
    visitor = arrive("/?corpus=cafe")
    bar = visitor.main.locator(".small-charts tbody tr").first
    size = bar.locator(".number").inner_text()
    visitor.click(bar.locator("a"))
    expect(visitor.page.get_by_test_id("stMetricValue").first).to_have_text(size)
    visitor.open("/?corpus=news")
    theme = visitor.main.locator("table:has-text('Theme, and an example') a").nth(1)
    name = theme.inner_text()
    visitor.click(theme)
    assert visitor.params["topic"] == ["2"]
    expect(visitor.main).to_contain_text(name)
