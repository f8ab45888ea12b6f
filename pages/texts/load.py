"""Bringing texts in: paste, upload or a sample."""

from collections.abc import Callable
from dataclasses import replace

import polars as pl
import streamlit as st

from lexiscope import Corpus, InputError
from lexiscope.core.reading.batch import read_files
from lexiscope.core.reading.formats import EXTENSIONS
from lexiscope.core.reading.load import Reading
from lexiscope.core.reading.tables import TableChoice, TablePreview
from lexiscope.core.storage import references
from lexiscope.core.storage.samples import SAMPLES, load_sample
from lexiscope.core.text.splitting import pasted

from ..display import controls, markup, tables
from ..frame import uploads, url
from ..frame.steps import progress_bar
from ..frame.texts import Texts

_PASTED_AS = {
    "lines": "One document a line",
    "paragraphs": "One a paragraph",
    "files": "One document",
}


def switch_to(
    corpus: Corpus, label: str, *, keep_view: bool = False, **changes: url.Change
) -> None:
    with progress_bar("Saving the texts"):
        reference = uploads.remember(references.save_corpus(corpus, label))
    # A new round of widgets forgets the pasted text and the files.
    st.session_state["round"] = st.session_state.get("round", 0) + 1
    st.session_state.pop("reading", None)
    if keep_view:
        url.update({"corpus": reference, **changes})
    else:
        url.load(reference)
    st.rerun()


def _load_or_add(texts: Texts | None, make: Callable[[int], Corpus], label: str) -> None:
    with st.container(horizontal=True):
        load = st.button("Load", type="primary")
        add = texts is not None and st.button("Add to the loaded texts")
    if load:
        switch_to(make(1), label)
    if add and texts:
        both = Corpus.join([texts.loaded, make(len(texts.loaded) + 1)])
        switch_to(both, f"{texts.origin.label.removesuffix(' and more')} and more", keep_view=True)


def _paste(texts: Texts | None, round_: int) -> None:
    with st.container():
        text = st.text_area(
            "Your text",
            key=f"pasted_{round_}",
            persist_state="session",
            placeholder="Paste or type here",
            label_visibility="collapsed",
        )
        with controls.row():
            by = st.selectbox(
                "Read it as",
                list(_PASTED_AS),
                format_func=_PASTED_AS.__getitem__,
                width=210,
                label_visibility="collapsed",
            )
            _load_or_add(texts, lambda first: pasted(text, by, first), "Pasted text")


def _table_choice(table: TablePreview, choices: dict[str, TableChoice], key: str) -> None:
    """The proposal for one table, which the user may change."""
    used, asked = table.choice, choices.get(table.name, TableChoice())
    key = f"{key}_{table.name}_{used.sheet}_{used.header_row}"

    def column(label: str, options: list[str], current: str | None) -> str | None:
        index = options.index(current) if current in options else None
        return st.selectbox(
            label,
            options,
            index,
            format_func=lambda c: c or "None",
            key=f"{label}_{key}",
            width=220,
        )

    with controls.row():
        text = column("Text column", table.columns, used.text_column)
        title = column("Title column", ["", *table.columns], used.title_column or "")
        sheet = column("Sheet", table.sheets, used.sheet) if len(table.sheets) > 1 else used.sheet
        header = used.header_row
        if table.has_header_row:
            header = st.number_input(
                "Header row (0 for none)", 0, value=header or 0, key=f"header_{key}", width=190
            )
    st.dataframe(
        table.rows.select(pl.all().str.slice(0, 300)), height=180, alt="The table's first rows"
    )
    if sheet != used.sheet:
        choices[table.name] = TableChoice(sheet=sheet)
    elif table.has_header_row and header != (used.header_row or 0):
        choices[table.name] = TableChoice(sheet=asked.sheet, header_row=header)
    elif (text, title or "") != (used.text_column, used.title_column or ""):
        choices[table.name] = replace(asked, text_column=text, title_column=title)
    if choices.get(table.name, asked) != asked:
        st.rerun()


def _reading(files: list, choices: dict[str, TableChoice]) -> Reading:
    """Kept in this visitor's session alone, until the files or the choices change."""
    key = [file.file_id for file in files], dict(choices)
    if st.session_state.get("reading", (None,))[0] != key:
        with progress_bar("Reading the files"):
            st.session_state["reading"] = (
                key,
                read_files([(f.name, f.getvalue()) for f in files], choices),
            )
    return st.session_state["reading"][1]


def left_out(corpus: Corpus, name: str) -> None:
    if corpus.left_out:
        with st.expander(
            f"Left out: {len(corpus.left_out):,}",
            expanded=len(corpus.left_out) <= 5,
            icon=":material/warning:",
        ):
            frame = pl.DataFrame(corpus.left_out, ["Where", "Why"], orient="row")
            tables.show(frame.head(200), name, whole=lambda: frame)
            if len(frame) > 200:
                st.caption("The first 200 are shown. The download lists them all.")


def _upload(texts: Texts | None, round_: int, folder: bool) -> None:
    files = controls.uploader(
        "Text, Markdown, CSV, Excel, JSON, Parquet, HTML, XML, PDF, Word, EPUB or zip",
        accept_multiple_files="directory" if folder else True,
        key=f"files_{round_}_{folder}",
        help=" ".join(sorted(EXTENSIONS)),
    )
    if not files:
        st.session_state.pop("reading", None)
        return
    choices = st.session_state.setdefault("table_choices", {}).setdefault(files[0].file_id, {})
    reading = _reading(files, choices)
    if reading.tables:
        previews = {table.name: table for table in reading.tables}
        name = st.selectbox("Table", list(previews)) if len(previews) > 1 else next(iter(previews))
        _table_choice(previews[name], choices, files[0].file_id)
    if (corpus := reading.corpus) is None:
        raise InputError(reading.problem)
    st.markdown(f"Read **{markup.counted(len(corpus), 'document')}**.")
    label = files[0].name + (f" and {len(files) - 1:,} more" if len(files) > 1 else "")
    _load_or_add(texts, lambda _: corpus, label)
    left_out(corpus, "left-out-of-upload")


def sample_button(name: str, label: str | None = None) -> None:
    sample = SAMPLES[name]
    size = f" ({sample.download_mb:g} MB download)" if sample.download_mb else ""
    if st.button(
        (label or sample.label) + size,
        key=f"sample_{name}",
        help=f"{sample.description} {sample.credit}",
    ):
        # Fetched first, so that a failure leaves the loaded texts as they are.
        with progress_bar("Fetching the sample"):
            load_sample(name)
        url.load(name)
        st.rerun()


def panel(texts: Texts | None) -> None:
    round_ = st.session_state.get("round", 0)
    with st.container(border=True):
        ways = ["Paste", "Upload files", "Upload a folder", "Samples"]
        way = st.segmented_control(
            "Load texts",
            ways,
            default="Paste",
            required=True,
            key="way_in",
            label_visibility="collapsed",
        )
        with markup.problems():
            if way == "Paste":
                _paste(texts, round_)
            elif way == "Samples":
                with st.container(horizontal=True):
                    for name in SAMPLES:
                        sample_button(name)
            else:
                _upload(texts, round_, folder=way == "Upload a folder")
