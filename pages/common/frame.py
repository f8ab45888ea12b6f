"""What surrounds every page: its heading, the Share button, problems, and the folded panels."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import streamlit as st

from . import markup, steps, url
from .markup import Html, tag
from .site import ASSETS, PAGES
from .visit import CURRENT, Halt, Visit


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def _share_button() -> None:
    panel = tag(
        "div",
        tag("b", role="status"),
        tag("p", "Anyone with the link sees this view, and can read its texts.", kind="soft"),
        tag("label", "Link", Html("<input readonly>")),
        tag("label", "To show it inside a web page", Html("<input readonly>")),
        id="share",
        popover="auto",
        data_corpus=url.corpus_reference(),
        data_shared=" ".join(url.SHARED),
    )
    button = tag("div", tag("button", "Share", popovertarget="share"), panel, kind="lx")
    # Only our own script and style: the one visitor's value here is escaped by `tag`.
    ours = f"<style>{asset('style.css')}</style><script>{asset('app.js')}</script>"
    st.html(button + ours, width="content", unsafe_allow_javascript=True)


def _report(invalid: dict[str, str]) -> None:
    listed = ", ".join(f"{name}={markup.shortened(value, 40)}" for name, value in invalid.items())
    markup.problem(f"This link has a value that does not work here, so it was not used: {listed}")
    st.button("Remove it from the link", on_click=url.update, args=(dict.fromkeys(invalid),))


def _panels(name: str, visit: Visit) -> None:
    with st.expander("How it works", icon=":material/school:"):
        st.markdown(asset(f"help/{name}.md") + "\n" + asset("help/glossary.md"))
    if visit.script:
        with st.expander("Python", icon=":material/code:"):
            st.code(steps.script(), wrap_lines=True)
            if visit.equivalent:
                st.caption("The same table from scikit-learn:")
                st.code(visit.equivalent, wrap_lines=True)
            if visit.texts and visit.texts.origin.kind == "stored":
                st.caption(
                    "On another computer, load your files with `lexiscope.read(path)` instead."
                )


@contextmanager
def around(name: str) -> Iterator[Visit]:
    page = PAGES[name]
    st.set_page_config(page_title=f"{page.title} · Lexiscope")
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.title(page.title, anchor=False, width="stretch")
            _share_button()
        st.markdown(f"{page.question} :gray[Try this: {page.tip}.]")
        visit = Visit(progress=st.container(key="progress", gap="xsmall"))
    notices = st.empty()
    token = CURRENT.set(visit)
    try:
        with st.container(), markup.problems(), suppress(Halt):
            yield visit
        if visit.invalid:
            with notices.container():
                _report(visit.invalid)
        _panels(name, visit)
    finally:
        CURRENT.reset(token)
