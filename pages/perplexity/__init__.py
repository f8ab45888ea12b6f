"""Perplexity: which n-gram model predicts held-out text best."""

from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import polars as pl
import streamlit as st

import lexiscope
from lexiscope import InputError
from lexiscope.core.language_models.experiments import (
    HOLD_OUT_UNITS,
    Sentences,
    best_row,
    models_by_name,
)
from lexiscope.core.language_models.perplexity import Evaluation
from lexiscope.core.language_models.smoothing import check_alpha
from lexiscope.core.reading.batch import read_files
from lexiscope.core.storage import references
from lexiscope.core.text.tokens import Sequences

from ..display import charts, controls, markup, tables
from ..display.colours import group_colour
from ..display.markup import COLOURS
from ..frame import uploads, url
from ..frame.steps import quick, step
from ..frame.visit import Halt, loaded_texts
from . import predictions

ALPHAS = (0, 0.0001, 0.001, 0.01, 0.1, 0.5, 1)
HELD_OUT = HOLD_OUT_UNITS | {"text": "A second text", "nothing": "Nothing"}
# About how many tokens and orders are counted and scored in a second.
SPEED = 11_000_000
MOST_BARS = 30

texts = loaded_texts()
tokens = texts.tokens
text: Sentences = step("text", lexiscope.sentences, tokens, doing="Finding the sentences")


class Plan(NamedTuple):
    by: str
    share: float
    seed: int
    max_n: int
    min_count: int

    @property
    def seconds(self) -> float:
        return len(text.ids) * self.max_n / SPEED


def plan(ways: dict[str, str]) -> Plan:
    with controls.options():
        by = controls.choice("Hold out", "hold", ways)
        share = controls.number(
            "Share held out", "share", 0.1, 0.01, 0.9, step=0.05, disabled=by not in HOLD_OUT_UNITS
        )
        seed = controls.number("Seed", "seed", 0, 0, 10**9)
        max_n = controls.number("Largest n", "max_n", 6, 1, 6)
        return Plan(by, share, seed, max_n, predictions.min_count())


def models() -> tuple[list[float], bool]:
    usual = [f"{alpha:g}" for alpha in ALPHAS]
    typed = controls.several(
        "Additive smoothing, α",
        "alpha",
        usual,
        ["0.01"],
        lambda a: check_alpha(float(a)),
        max_selections=len(COLOURS) - 1,
    )
    return sorted(set(map(float, typed))), controls.switch("Kneser-Ney", "kn", True)


def second_text() -> Sequences:
    with (
        st.expander("The second text", expanded=not url.get("second")),
        st.form("second", border=False),
    ):
        typed = st.text_area("Paste it")
        files = controls.uploader("Or upload it", accept_multiple_files=True)
        if st.form_submit_button("Score this text", type="primary"):
            reading = read_files(
                [(f.name, f.getvalue()) for f in files] or [("text.txt", typed.encode())]
            )
            if reading.corpus is None:
                raise InputError(reading.problem)
            saved = references.save_corpus(reading.corpus, "Second text", room=url.room() // 2)
            url.update({"second": uploads.remember(saved)})
    if not (reference := url.get("second")):
        raise Halt
    if reference != texts.reference:
        uploads.where_kept(
            reference, "The second text's documents", lambda: url.update({"second": None})
        )
    return step(
        "held_out", lexiscope.sentences, tokens, step("second", lexiscope.open_corpus, reference)
    )


def two_parts(plan: Plan) -> tuple[Sequences, Sequences]:
    if plan.by in HOLD_OUT_UNITS:
        return step("train, held_out", text.hold_out, plan.share, plan.seed, plan.by)
    return text, second_text() if plan.by == "text" else text


def evaluated(plan: Plan, train: Sequences, held_out: Sequences) -> tuple[Evaluation, str]:
    evaluation = step(
        "evaluation",
        lexiscope.evaluate,
        train,
        held_out,
        plan.max_n,
        plan.min_count,
        doing="Counting n-grams",
        seconds=plan.seconds,
    )
    facts = f"Trained on {markup.counted(len(train), 'sentence')}, with D = {evaluation.size:,}."
    if plan.by != "nothing":
        facts += (
            f" Held out: {markup.counted(len(held_out), 'sentence')}, "
            f"where {evaluation.unknown_rate:.1%} of the words are unknown."
        )
    return evaluation, facts


def recommend(table: pl.DataFrame, more: str = "") -> dict | None:
    if best := best_row(table):
        st.markdown(
            f"**The best is n = {best['n']} with {best['Model']}**, at a held-out perplexity "
            f"of {tables.rounded(best['Held-out'])}.{more}"
        )
    return best


def chart(name: str, table: pl.DataFrame) -> None:
    """Held-out lines are solid, with the best n ringed. Infinite values are marked at the top."""
    traces, marks = [], []
    sides = [side for side in ("Held-out", "Training") if side in table]
    for at, ((model,), rows) in enumerate(table.group_by("Model", maintain_order=True)):
        for side in sides:
            values, dotted = rows[side].to_numpy(), side == "Training"
            errors = (
                {"error_y": {"array": rows["Standard error"].to_numpy()}}
                if "Standard error" in table
                else {}
            )
            line = {
                "color": COLOURS[at],
                "dash": "dot" if dotted else "solid",
                "width": 1.5 if dotted else 3,
            }
            y = np.where(np.isinf(values), np.nan, values)
            traces.append(
                go.Scatter(
                    x=rows["n"].to_numpy(),
                    y=y,
                    name=f"{model}, {side.lower()}",
                    mode="lines+markers",
                    line=line,
                    hovertemplate="n = %{x}: %{y:,.2f}",
                    **errors,
                )
            )
            infinite = {
                "y": 1.06,
                "yref": "paper",
                "text": "∞",
                "showarrow": False,
                "font": {"size": 24, "color": COLOURS[at]},
            }
            marks += [{"x": n, **infinite} for n in rows["n"].filter(np.isinf(values))]
        if "Held-out" in table and (best := best_row(rows)):
            ring = {"symbol": "circle-open", "size": 18, "color": COLOURS[at], "line": {"width": 2}}
            traces.append(
                go.Scatter(
                    x=[best["n"]],
                    y=[best["Held-out"]],
                    mode="markers",
                    marker=ring,
                    hoverinfo="skip",
                    showlegend=False,
                )
            )
    across = {"title": "n", "dtick": 1, "range": [0.8, table["n"].to_numpy().max() + 0.2]}
    charts.show(
        name,
        traces,
        across,
        charts.log_axis("Perplexity: lower is better", table.select(sides).to_numpy()),
        "Perplexity against n",
        height=420,
        annotations=marks,
        showlegend=True,
    )


def curve_view() -> None:
    with controls.row():
        (alphas, kneser_ney), chosen = models(), plan(HELD_OUT)
    parts = two_parts(chosen)
    evaluation, facts = evaluated(chosen, *parts)
    table, best = quick("result", lexiscope.curves, evaluation, alphas, kneser_ney), None
    if chosen.by == "nothing":
        table = table.drop("Held-out", "Unseen n-grams")
    else:
        best = recommend(table, " A ring marks each model's best n.")
    if "Held-out" in table and len(infinite := table.filter(pl.col("Held-out").is_infinite())):
        counts = ", ".join(
            f"{count:,} for n = {n}" for n, count in infinite.select("n", "Unseen n-grams").rows()
        )
        st.markdown(
            f"With α = 0, one n-gram unseen in training makes perplexity infinite (∞). "
            f"Unseen among the {evaluation.predictions:,} held out: {counts}."
        )
    chart("perplexity", table)
    if kneser_ney and evaluation.fixed_discounts:
        orders = ", ".join(map(str, evaluation.fixed_discounts))
        facts += (
            " There is too little text to estimate Kneser-Ney's discounts "
            f"for n = {orders}, so 0.5, 1 and 1.5 stand in."
        )
    st.caption(facts)
    tables.show(table, "perplexity")
    if best and texts.colour and chosen.by in HOLD_OUT_UNITS:
        model = (best["n"], *models_by_name(alphas, kneser_ney)[best["Model"]], chosen.min_count)
        groups_chart(
            step("groups", lexiscope.perplexity_by_group, *parts, tokens, texts.colour, *model)
        )


def groups_chart(table: pl.DataFrame) -> None:
    st.subheader("Which group is hardest to predict?", anchor=False)
    groups = table["Group"][:MOST_BARS].to_list()
    charts.bars(
        "perplexity-by-group",
        groups,
        table["Held-out"][:MOST_BARS],
        "Held-out perplexity of the best model",
        "Group",
        colour=[group_colour(texts, group) for group in groups],
        terms=False,
    )
    note = f"Showing {len(groups):,} of {markup.counted(len(table), 'group')} with held-out text."
    tables.downloads("perplexity-by-group", lambda: table, table.shape, note)


def grid_view() -> None:
    chosen = plan(HOLD_OUT_UNITS | {"text": HELD_OUT["text"]})
    evaluation, facts = evaluated(chosen, *two_parts(chosen))
    table = quick("result", lexiscope.curves, evaluation, ALPHAS, False)
    recommend(table)
    values = table["Held-out"].to_numpy().reshape(len(ALPHAS), -1)
    charts.heatmap(
        "n-by-alpha",
        np.where(np.isinf(values), np.nan, np.log10(values)),
        [f"{alpha:g}" for alpha in ALPHAS],
        range(1, chosen.max_n + 1),
        ("n", "α", "log₁₀ perplexity"),
        text=[[tables.rounded(value) for value in row] for row in values],
    )
    tables.downloads("n-by-alpha", lambda: table, table.shape, facts)


def folds_view() -> None:
    with controls.row():
        k = controls.number("Folds", "folds", min(5, max(2, len(text))), 2, 10, width=140)
        chosen = plan(HOLD_OUT_UNITS)
    options = {
        "max_n": chosen.max_n,
        "seed": chosen.seed,
        "by": chosen.by,
        "min_count": chosen.min_count,
    }
    folds = step(
        "folds",
        lexiscope.cross_validate,
        text,
        k,
        **options,
        doing="Cross-validating",
        seconds=k * chosen.seconds,
    )
    table = quick("result", lexiscope.fold_means, folds, ALPHAS[1:])
    best, additive = recommend(table), best_row(table.filter(pl.col("Model") != "Kneser-Ney"))
    if additive and additive != best:
        st.markdown(
            f"For additive smoothing, choose **n = {additive['n']}** and **{additive['Model']}**."
        )
    chart("cross-validation", table)
    tables.show(table, "cross-validation", note="Error bars are one standard error over the folds.")


def learning_view() -> None:
    with controls.row():
        smoothing, alpha = predictions.smoothing("kneser-ney")
        chosen = plan(HOLD_OUT_UNITS | {"text": HELD_OUT["text"]})
    options = {"max_n": chosen.max_n, "seed": chosen.seed, "min_count": chosen.min_count}
    steps = step(
        "steps",
        lexiscope.learning_steps,
        *two_parts(chosen),
        **options,
        doing="Training on more and more text",
        seconds=3 * chosen.seconds,
    )
    table = quick("result", lexiscope.learning_curve, steps, smoothing, alpha)
    best = table.filter("Best")
    if best.is_empty():
        raise InputError("With α = 0 every perplexity here is infinite: choose an α above 0.")
    traces = [
        go.Scatter(
            x=rows["Training words"].to_numpy(),
            y=rows["Held-out"].to_numpy(),
            name=f"n = {n}",
            mode="lines",
        )
        for (n,), rows in table.group_by("n", maintain_order=True)
    ]
    labels = [f"n = {n}" for n in best["n"]]
    traces.append(
        go.Scatter(
            x=best["Training words"].to_numpy(),
            y=best["Held-out"].to_numpy(),
            name="Best n",
            text=labels,
            mode="markers+text",
            textposition="bottom center",
            marker_color=markup.GREY,
            cliponaxis=False,
        )
    )
    charts.show(
        "learning-curve",
        traces,
        charts.log_axis("Training words", table["Training words"]),
        charts.log_axis("Held-out perplexity", table["Held-out"]),
        "Perplexity as the training text grows",
        height=420,
    )
    tables.show(best.drop("Best").rename({"n": "Best n"}), "learning-curve", whole=lambda: table)


controls.tabs(
    {
        "curve": ("By n", curve_view),
        "grid": ("n × α", grid_view),
        "folds": ("Cross-validation", folds_view),
        "learning": ("Learning curve", learning_view),
        "sentence": ("Score a sentence", lambda: predictions.sentence_view(texts, text)),
        "next": ("Next word", lambda: predictions.next_word_view(texts, text)),
        "generate": ("Generate", lambda: predictions.generate_view(texts, text)),
    }
)
