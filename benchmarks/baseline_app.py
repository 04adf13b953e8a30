"""The yardstick: AdaBoost explored the ordinary way, with Streamlit and scikit-learn.

A round slider, a cached fit, cached staged scores on an 80 × 80 mesh, and four plotly charts.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import roc_curve

MESH = 80


@st.cache_resource(max_entries=50)
def fit(points: int, rounds: int, rate: float) -> tuple:
    X, y = make_moons(points, noise=0.2, random_state=0)
    model = AdaBoostClassifier(n_estimators=rounds, learning_rate=rate, random_state=0).fit(X, y)
    across, up = (np.linspace(column.min(), column.max(), MESH) for column in X.T)
    mesh = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
    on_mesh, on_rows = (list(model.staged_decision_function(rows)) for rows in (mesh, X))
    return X, y, model, across, up, on_mesh, on_rows


st.set_page_config(layout="wide")
points = int(st.query_params.get("points", 500))
rounds = int(st.query_params.get("rounds", 200))
rate = st.sidebar.slider("Learning rate", 0.01, 2.0, 1.0, 0.01)
shown = st.sidebar.slider("Round", 1, rounds, int(st.query_params.get("round", 1)))
X, y, model, across, up, on_mesh, on_rows = fit(points, rounds, rate)

t = min(shown, len(on_rows)) - 1
weights = np.exp(-(2 * y - 1) * on_rows[t - 1] * model.estimator_weights_[:t].sum() / 4)
rows = {"x": X[:, 0], "y": X[:, 1], "mode": "markers"}
bubbles = {"color": y, "size": 4 + 30 * np.sqrt(weights / weights.max())}
stump = go.Figure(go.Scatter(**rows, marker=bubbles))
tree = model.estimators_[t].tree_
(stump.add_hline if tree.feature[0] else stump.add_vline)(tree.threshold[0])
regions = go.Heatmap(x=across, y=up, z=on_mesh[t].reshape(MESH, MESH), showscale=False)
boundary = go.Figure([regions, go.Scatter(**rows, marker={"color": y})])
alphas = go.Figure(go.Bar(y=model.estimator_weights_[: t + 1]))
false_rate, true_rate, _ = roc_curve(y, on_rows[t])
roc = go.Figure(go.Scatter(x=false_rate, y=true_rate))

columns = st.columns(2)
for place, figure in enumerate([stump, boundary, alphas, roc]):
    # `meta` tells the benchmark which setting a chart on screen belongs to.
    figure.update_layout(
        height=300, margin={"t": 10, "b": 10}, showlegend=False, meta=f"{rate} {shown}"
    )
    columns[place % 2].plotly_chart(figure, key=f"chart{place}")
