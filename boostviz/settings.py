"""One frozen, validated description of an experiment.

Each field carries its Option, and that one table drives the controls, links and command line.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any

from boostviz.data.builtin import SOURCES, Source
from boostviz.data.synthetic import Recipe

AUTOMATIC = -1
RECIPE_FIELDS = tuple(item.name for item in fields(Recipe))


@dataclass(frozen=True)
class Option:
    default: Any
    group: str  # "main", "data", "features", "algorithm" or "view"
    label: str
    help: str
    limits: tuple[Any, Any] | None = None
    choices: dict[str, str] | None = None  # value -> label
    step: float | None = None
    needs: tuple[str, Any] | None = None  # it has an effect only while this setting has this value

    def allows(self, value: Any) -> bool:
        kind = type(self.default)
        if type(value) is not kind and not (kind is float and type(value) is int):
            return False
        if self.choices:
            return value in self.choices
        if self.limits:
            items = value if isinstance(value, tuple) else (value,)
            return all(self.limits[0] <= item <= self.limits[1] for item in items)
        return True

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        return "from {} to {}".format(*self.limits) if self.limits else "true or false"

    def parse(self, text: str) -> Any:
        """The value a link or flag spells. Raises ValueError if it is not an allowed one."""
        value: Any = None
        with suppress(ValueError, KeyError):
            if isinstance(self.default, bool):
                value = {"1": True, "true": True, "0": False, "false": False}[text.lower()]
            elif isinstance(self.default, tuple):
                value = () if text == "all" else tuple(sorted({*map(int, text.split(","))}))
            else:
                value = type(self.default)(text)
        if not self.allows(value):
            raise ValueError(f"must be {self.allowed}, not {text!r}")
        return value


def _spell(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "all"
    return str(int(value) if isinstance(value, bool) else value)


def _option(default: Any, group: str, label: str, help: str, **details: Any) -> Any:
    option = Option(default, group, label, help, **details)
    return field(default=default, metadata={"option": option})


# fmt: off
@dataclass(frozen=True)
class Settings:
    """Build one with `Settings.of(dataset, ...)`, which applies that dataset's own defaults."""

    dataset: str = _option(
        "moons", "main", "Dataset", "The rows to learn from.",
        choices={name: source.label for name, source in SOURCES.items()})
    rounds: int = _option(
        100, "main", "Rounds", "How many weak learners to add, one per round.", limits=(1, 2000))
    rate: float = _option(
        1.0, "main", "Learning rate", "Scales every vote α. Smaller steps need more rounds.",
        limits=(0.01, 2.0), step=0.01)

    species: str = _option(
        "setosa", "data", "Species", "Tell one species from the others, or all three apart.",
        choices={"setosa": "Setosa against the rest", "versicolor": "Versicolor against the rest",
                 "virginica": "Virginica against the rest", "all": "All three species"})
    angle: int = _option(
        45, "data", "Angle", "Degrees between the true boundary and the horizontal.",
        limits=(0, 180), step=5)
    size: int = _option(
        400, "data", "Rows", "Training and test rows together.", limits=(20, 20_000))
    noise: float = _option(
        0.2, "data", "Noise", "Standard deviation of the scatter around each shape.",
        limits=(0.0, 10.0))
    flip: float = _option(
        0.0, "data", "Flipped labels",
        "Share of training rows given the wrong class. Test rows stay clean.",
        limits=(0.0, 0.5), step=0.01)
    balance: float = _option(
        0.5, "data", "Class balance", "Share of rows in the orange class.",
        limits=(0.05, 0.95), step=0.05)
    test_share: float = _option(
        0.3, "data", "Test share", "Share of rows held back from training to measure the model.",
        limits=(0.0, 0.9), step=0.05)
    seed: int = _option(
        0, "data", "Seed", "Another seed gives another random draw and split.",
        limits=(0, 999_999))

    features: tuple[int, ...] = _option(
        (), "features", "Features", "The features to train on. Choosing none uses all.",
        limits=(0, 999))
    reduce: str = _option(
        "none", "features", "Reduce features", "Fitted on the training rows only.",
        choices={"none": "No reduction", "top": "Top k by mutual information",
                 "pca95": "PCA to 95% of the variance", "pca2": "PCA to two components"})
    top_k: int = _option(
        5, "features", "Features to keep", "The k features that say most about the class.",
        limits=(1, 1000), needs=("reduce", "top"))

    algorithm: str = _option(
        "discrete", "algorithm", "Algorithm",
        "Real AdaBoost votes with a confidence per leaf. The Huber loss stops the weight of "
        "wrong rows from growing without end.",
        choices={"discrete": "Discrete AdaBoost", "real": "Real AdaBoost", "huber": "Huber loss"})
    depth: int = _option(
        1, "algorithm", "Tree depth", "1 is a stump. Deeper trees can combine features.",
        limits=(1, 6), step=1)
    thresholds: str = _option(
        "midpoint", "algorithm", "Thresholds",
        "Where a split may fall: between neighbouring values, on a value, or on the ten-step "
        "grid of Machine Learning in Action.",
        choices={"midpoint": "Midpoint", "observed": "Observed", "grid": "Grid"})
    criterion: str = _option(
        "error", "algorithm", "Split by",
        "Textbooks pick the least weighted error; scikit-learn picks the least Gini impurity.",
        choices={"error": "Weighted error", "gini": "Gini impurity"})
    multiclass: str = _option(
        "samme", "algorithm", "More than two classes",
        "SAMME boosts all classes at once; one-vs-rest boosts each against the others. Real "
        "AdaBoost and the Huber loss always use one-vs-rest.",
        choices={"samme": "SAMME", "ovr": "One-vs-rest"})
    balanced: bool = _option(
        False, "algorithm", "Balanced starting weights",
        "Every class starts with the same total weight, however few its rows.")
    stop_at_zero: bool = _option(
        False, "algorithm", "Stop at zero training error",
        "End the run as soon as every training row is right.")
    early_stopping: bool = _option(
        False, "algorithm", "Early stopping",
        "Set some training rows aside for validation and choose the round that does best on them.")
    validation: float = _option(
        0.2, "algorithm", "Validation share", "Share of the training rows set aside.",
        limits=(0.05, 0.5), step=0.05, needs=("early_stopping", True))
    patience: int = _option(
        20, "algorithm", "Patience", "Rounds to wait for a better validation error.",
        limits=(1, 500), needs=("early_stopping", True))

    x: int = _option(
        AUTOMATIC, "view", "Across", "The feature on the maps' horizontal axis.",
        limits=(AUTOMATIC, 999))
    y: int = _option(
        AUTOMATIC, "view", "Up", "The feature on the maps' vertical axis.",
        limits=(AUTOMATIC, 999))
    shown_only: bool = _option(
        False, "view", "Train on these two alone",
        "The map then shows the whole model, not a slice of it.")
    focus: int = _option(
        0, "view", "Class to follow",
        "One-vs-rest boosts each class separately. This one's stumps and α are shown.",
        limits=(0, 49))
    # fmt: on

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if not option.allows(value := getattr(self, name)):
                raise ValueError(f"{name} must be {option.allowed}, not {value!r}")

    @classmethod
    def of(cls, dataset: str = "moons", **values: Any) -> Settings:
        start = cls(dataset)
        return replace(start, **{**start.source.defaults, **values})

    @classmethod
    def from_link(cls, parameters: Mapping[str, str]) -> Settings:
        """Unknown parameters are ignored, and a bad value falls back to its default."""
        values = {}
        for name in OPTIONS.keys() & parameters.keys():
            with suppress(ValueError):
                values[name] = OPTIONS[name].parse(parameters[name])
        return cls.of(**values)

    def link(self) -> dict[str, str]:
        return {"dataset": self.dataset} | {k: _spell(v) for k, v in self.chosen().items()}

    def change(self, **values: Any) -> Settings:
        """A new dataset keeps the choices made about boosting and drops those about the data."""
        if values.get("dataset", self.dataset) == self.dataset:
            return replace(self, **values)
        portable = ("main", "algorithm")
        kept = {k: v for k, v in self.chosen().items() if OPTIONS[k].group in portable}
        return Settings.of(**{**kept, **values})

    def applies(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        if name in RECIPE_FIELDS:
            return name in self.source.options
        needs = OPTIONS[name].needs
        return needs is None or getattr(self, needs[0]) == needs[1]

    @property
    def source(self) -> Source:
        return SOURCES[self.dataset]

    @property
    def recipe(self) -> Recipe:
        """Settings that this dataset does not offer keep their defaults, whatever a link says."""
        start = Settings.of(self.dataset)
        return Recipe(**{n: getattr(self if self.applies(n) else start, n) for n in RECIPE_FIELDS})

    def model_parameters(self) -> dict[str, Any]:
        """The arguments of `AdaBoost`."""
        return {
            "n_estimators": self.rounds,
            "learning_rate": self.rate,
            "thresholds": self.thresholds,
            "criterion": self.criterion,
            "max_depth": self.depth,
            "algorithm": self.algorithm,
            "multiclass": self.multiclass,
            "stop_at_zero_error": self.stop_at_zero,
            "class_weight": "balanced" if self.balanced else None,
            "early_stopping": self.early_stopping,
            "validation_fraction": self.validation,
            "patience": self.patience,
        }

    def chosen(self) -> dict[str, Any]:
        """The settings that differ from this dataset's defaults."""
        start = vars(Settings.of(self.dataset))
        return {name: value for name, value in vars(self).items() if value != start[name]}


OPTIONS: dict[str, Option] = {item.name: item.metadata["option"] for item in fields(Settings)}
