"""What visitors have stored: where it is kept, and deleting it, which only the uploader can."""

from collections.abc import Callable

import streamlit as st

from lexiscope.core.storage import references, store

from ..display import markup
from .site import asset


def remember(saved: references.Saved) -> str:
    if saved.delete_key:
        st.session_state.setdefault("delete_keys", {})[saved.reference] = saved.delete_key
    return saved.reference


def delete_key(reference: str) -> str | None:
    """From this visit, or else from the browser, which keeps it for later ones. Call once a run."""
    keys = st.session_state.setdefault("delete_keys", {})
    keyring = st.components.v2.component("keyring", js=asset("keyring.js"))
    found = keyring(
        data={"reference": reference, "key": keys.get(reference)},
        key=f"keyring{reference}".replace("_", "-"),
        on_delete_key_change=lambda: None,
    )
    if isinstance(given := found.get("delete_key"), str):
        keys.setdefault(reference, given)
    return keys.get(reference)


def where_kept(reference: str, what: str, after_deleting: Callable[[], None]) -> None:
    origin = references.describe(reference)
    until = f"until {origin.expires:%d %B %Y}" if origin.expires else "until they are deleted"
    markup.caption(f"{what} are kept {origin.where}{f', {until}' * (origin.kind == 'stored')}.")
    if origin.kind == "stored" and (key := delete_key(reference)):
        with st.popover(f"Delete {what.lower()}", icon=":material/delete:", type="tertiary"):
            st.markdown("Every link to them will stop working.")
            if st.button("Delete for good", key=f"delete_{reference}"):
                store.delete(reference, key)
                after_deleting()
                st.rerun()
