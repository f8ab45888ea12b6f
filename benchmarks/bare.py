"""The least that a Streamlit page can be: one box, and one chart or table."""

import numpy as np
import streamlit as st

st.title("Bare")
values = np.random.default_rng(list(st.text_input("Box").encode())).random((2, 300))
kind = st.query_params.get("kind")
if kind == "grid":
    st.dataframe(values[:, :200].reshape(16, 25))
elif kind == "table":
    rows = (f"<tr><td>{x:.4f}</td><td>{y:.4f}</td></tr>" for x, y in values.T[:20])
    st.html(f"<table>{''.join(rows)}</table>")
else:
    import plotly.graph_objects as go

    points = go.Scattergl if kind == "map" else go.Scatter
    st.plotly_chart(go.Figure(points(x=values[0], y=values[1], mode="markers")))
