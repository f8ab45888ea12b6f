"""The Share button. assets/app.js fills it from the address bar, with what the view used."""

import json

import streamlit as st

from lexiscope.core.storage import packing

from ..display.markup import Html, tag
from . import parameters, url
from .site import asset
from .visit import CURRENT


def button() -> None:
    panel = tag(
        "div",
        tag("b", role="status"),
        tag("p", kind="soft"),
        tag("label", "Link", Html("<input readonly>")),
        tag("label", "To show it inside a web page", Html("<input readonly>")),
        id="share",
        popover="auto",
        data_shared=" ".join(each.name for each in parameters.DECLARED[parameters.SHARED]),
    )
    shown = tag("div", tag("button", "Share", popovertarget="share"), panel, kind="lx")
    ours = f"<style>{asset('style.css')}</style><script>{asset('app.js')}</script>"
    st.html(shown + ours, width="content", unsafe_allow_javascript=True)


def facts(finished: bool) -> Html:
    """What the link keeps, and what to know before sending it."""
    kept = url.to_share(finished)
    notice = "Anyone with the link sees this view, and can read its texts."
    if any(packing.is_packed(value) for key in kept for value in url.given(key)):
        notice += " The link itself holds them, so once sent it can't be withdrawn."
    named = {"corpus": url.corpus_reference(), **CURRENT.get().named}
    return tag(
        "span", notice, id="to-share", data_kept=json.dumps(kept), data_named=json.dumps(named)
    )
