"""The choice of a class, for views that set one against the rest."""

from __future__ import annotations

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from boostviz.experiment import Run


def chosen_class(run: Run, bar: DeltaGenerator) -> int:
    """Of two classes there is nothing to choose: scores are those of the second."""
    names = run.data.class_names[: run.ensemble.n_classes]
    if len(names) == 2:
        return 1
    commonest = int(np.bincount(run.data.codes).argmax())
    name = bar.selectbox("Class", names, commonest, key="class", persist_state="page", width=160)
    return names.index(name)
