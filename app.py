"""Navigation, and the frame and sidebar that all pages share."""

import math

import streamlit as st
from streamlit import config

from lexiscope.core.runtime.settings import settings
from lexiscope.pages.common import frame, sidebar
from lexiscope.pages.common.site import ASSETS, PAGES

# The server has a limit of its own, which no widget can raise.
config.set_option("server.maxUploadSize", max(1, math.ceil(settings().max_upload_mb)))

st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"), size="large")

pages = {
    name: st.Page(f"pages/{name}.py", title=page.title, icon=page.icon, default=name == "texts")
    for name, page in PAGES.items()
}
current = st.navigation(list(pages.values()), position="hidden")
name = current.url_path or "texts"

with frame.around(name) as visit:
    sidebar.links(pages, name)
    visit.texts = sidebar.texts_and_settings()
    current.run()
