import re
from dataclasses import fields

from lexiscope.core.runtime.settings import Settings, variable
from tests.support.paths import ROOT


def test_the_hosting_page_lists_every_setting_with_its_default():
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `(LEXISCOPE_\w+)` \| (.+?) \|", page, re.MULTILINE))
    assert set(listed) == {variable(setting.name) for setting in fields(Settings)}
    for setting in fields(Settings):
        if setting.type in (int, float):
            assert float(listed[variable(setting.name)]) == setting.default, setting.name
