"""One run of the app: the frame, the sidebar, and then the page."""

from functools import partial
from importlib import import_module

import streamlit as st

from lexiscope.core.runtime.memory import keep_heaps_small

from . import sidebar, surround, url
from .site import ASSETS, PAGES

keep_heaps_small()


def main() -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"), size="large")
    pages = {
        name: st.Page(
            partial(_show, name), title=page.title, icon=page.icon, url_path=name, default=not at
        )
        for at, (name, page) in enumerate(PAGES.items())
    }
    current = st.navigation(list(pages.values()), position="hidden")
    name = current.url_path or "texts"
    import_module(f"..{name}", __package__)  # Declares the page's parameters.
    url.arrive(name)
    with surround.around(name) as visit:
        sidebar.links(pages)
        visit.texts = sidebar.texts_and_settings()
        current.run()


def _show(name: str) -> None:
    import_module(f"..{name}", __package__).show()
