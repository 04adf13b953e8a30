"""What decides the data, the model and the view, each a frozen and validated description.

Each field carries its Option, and that one table drives the controls, links and command line.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from boostviz.core.base import Boosting
from boostviz.core.estimator import AdaBoost
from boostviz.core.gradient_estimators import GradientBoosting, GradientBoostingRegressor
from boostviz.data.builtin import SOURCES, Source
from boostviz.data.synthetic import Recipe
from boostviz.text import settings as text

Part = TypeVar("Part", "DataSettings", "ModelSettings", "ViewSettings")
AUTOMATIC = -1
RECIPE_FIELDS = tuple(item.name for item in fields(Recipe))
REGRESSION_RATE = 0.1  # what a regression on one's own rows opens at
GRADIENT = ("algorithm", "gradient")
CLASS_LOSSES = ("log_loss", "exponential")
NUMBER_LOSSES = ("squared_error", "absolute_error", "huber")
ADABOOST_ONLY = ("criterion", "multiclass", "stop_at_zero")
PARAMETERS = {  # setting -> the estimator's parameter
    "rounds": "n_estimators",
    "rate": "learning_rate",
    "thresholds": "thresholds",
    "criterion": "criterion",
    "depth": "max_depth",
    "algorithm": "algorithm",
    "multiclass": "multiclass",
    "stop_at_zero": "stop_at_zero_error",
    "early_stopping": "early_stopping",
    "validation": "validation_fraction",
    "patience": "patience",
    "loss": "loss",
    "subsample": "subsample",
}


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    limits: tuple[Any, Any] | None = None
    choices: tuple[str, ...] = ()
    step: float | None = None
    needs: tuple[str, Any] | None = None  # it has an effect only while this setting has this value

    @property
    def label(self) -> str:
        return text.LABELS_AND_HELP[self.name][0]()

    @property
    def help(self) -> str:
        return text.LABELS_AND_HELP[self.name][1]()

    @property
    def choice_labels(self) -> dict[str, str]:
        if self.name == "dataset":
            return {name: source.label for name, source in SOURCES.items()}
        return {choice: text.CHOICES[self.name][choice]() for choice in self.choices}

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
            return text.ONE_OF(choices=", ".join(self.choices))
        if self.limits:
            return text.FROM_TO(low=self.limits[0], high=self.limits[1])
        return text.TRUE_OR_FALSE()

    def parse(self, spelled: str) -> Any:
        """The value a link or flag spells. Raises ValueError if it is not an allowed one."""
        value: Any = None
        with suppress(ValueError, KeyError):
            if isinstance(self.default, bool):
                value = {"1": True, "true": True, "0": False, "false": False}[spelled.lower()]
            elif isinstance(self.default, tuple):
                value = () if spelled == "all" else tuple(sorted({*map(int, spelled.split(","))}))
            else:
                value = type(self.default)(spelled)
        if not self.allows(value):
            raise ValueError(text.NOT_ALLOWED(allowed=self.allowed, value=spelled))
        return value


def _spell(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "all"
    return str(int(value) if isinstance(value, bool) else value)


def _option(default: Any, *limits: Any, **details: Any) -> Any:
    return field(default=default, metadata={"limits": limits or None, **details})


@dataclass(frozen=True)
class DataSettings:
    """Which rows and features there are to learn from."""

    dataset: str = _option("moons", choices=tuple(SOURCES))
    species: str = _option("setosa", choices=("setosa", "versicolor", "virginica", "all"))
    angle: int = _option(45, 0, 180, step=5)
    size: int = _option(400, 20, 20_000)
    noise: float = _option(0.2, 0.0, 10.0)
    flip: float = _option(0.0, 0.0, 0.5, step=0.01)
    balance: float = _option(0.5, 0.05, 0.95, step=0.05)
    test_share: float = _option(0.3, 0.0, 0.9, step=0.05)
    seed: int = _option(0, 0, 999_999)
    features: tuple[int, ...] = _option((), 0, 999)
    reduce: str = _option("none", choices=("none", "top", "pca95", "pca2"))
    top_k: int = _option(5, 1, 1000, needs=("reduce", "top"))

    @property
    def source(self) -> Source:
        return SOURCES[self.dataset]

    @property
    def recipe(self) -> Recipe:
        """Settings that this dataset does not offer keep their defaults, whatever a link says."""
        start, offered = Settings.of(self.dataset), self.source.options
        return Recipe(**{n: getattr(self if n in offered else start, n) for n in RECIPE_FIELDS})


@dataclass(frozen=True)
class ModelSettings:
    """How to boost."""

    rounds: int = _option(100, 1, 2000)
    rate: float = _option(1.0, 0.01, 2.0, step=0.01)
    algorithm: str = _option("discrete", choices=("discrete", "real", "huber", "gradient"))
    loss: str = _option("log_loss", choices=(*CLASS_LOSSES, *NUMBER_LOSSES), needs=GRADIENT)
    subsample: float = _option(1.0, 0.1, 1.0, step=0.05, needs=GRADIENT)
    depth: int = _option(1, 1, 6, step=1)
    thresholds: str = _option("midpoint", choices=("midpoint", "observed", "grid"))
    criterion: str = _option("error", choices=("error", "gini"))
    multiclass: str = _option("samme", choices=("samme", "ovr"))
    balanced: bool = _option(False)
    stop_at_zero: bool = _option(False)
    early_stopping: bool = _option(False)
    validation: float = _option(0.2, 0.05, 0.5, step=0.05, needs=("early_stopping", True))
    patience: int = _option(20, 1, 500, needs=("early_stopping", True))

    @property
    def gradient(self) -> bool:
        return self.algorithm == "gradient"

    @property
    def leaf_alphas(self) -> bool:
        """Whether each leaf has a value of its own."""
        return self.algorithm in ("real", "gradient")

    def one_vs_rest(self, classes: int) -> bool:
        return classes > 2 and (self.multiclass == "ovr" or self.algorithm != "discrete")

    def suited_to(self, classes: int) -> Self:
        """A number, which has no classes, needs gradient boosting, and a loss must fit the data."""
        losses = losses_for(classes)
        loss = self.loss if self.loss in losses else losses[0]
        if classes:
            return replace(self, loss=loss)
        return replace(self, loss=loss, algorithm="gradient", balanced=False)

    def estimator(self) -> Boosting:
        """The estimator that these settings describe, not yet fitted."""
        gradient = GradientBoostingRegressor if self.loss in NUMBER_LOSSES else GradientBoosting
        model = (gradient if self.gradient else AdaBoost)()
        parameters = {name: getattr(self, setting) for setting, name in PARAMETERS.items()}
        parameters["class_weight"] = "balanced" if self.balanced else None
        return model.set_params(**{k: v for k, v in parameters.items() if k in vars(model)})


@dataclass(frozen=True)
class ViewSettings:
    """What the pictures show of a fitted model. Only `shown_only` asks for another fit."""

    picture: str = _option("auto", choices=("auto", "scores", "slice"))
    x: int = _option(AUTOMATIC, AUTOMATIC, 999)
    y: int = _option(AUTOMATIC, AUTOMATIC, 999)
    shown_only: bool = _option(False)
    focus: int = _option(0, 0, 49)

    @property
    def sliced(self) -> bool:
        """Whether more than two features are drawn as a map. Naming an axis asks for that."""
        named = (self.x, self.y) != (AUTOMATIC, AUTOMATIC) or self.shown_only
        return named if self.picture == "auto" else self.picture == "slice"


@dataclass(frozen=True)
class Settings(ViewSettings, ModelSettings, DataSettings):
    """All three together. `Settings.of(dataset, ...)` applies that dataset's own defaults."""

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if not option.allows(value := getattr(self, name)):
                raise ValueError(text.BAD_SETTING(name=name, allowed=option.allowed, value=value))

    def only(self, part: type[Part]) -> Part:
        """One part alone, to key what depends on nothing else."""
        return part(**{name: getattr(self, name) for name in names_in(part)})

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
        kept = {k: v for k, v in self.chosen().items() if k in names_in(ModelSettings)}
        return Settings.of(**{**kept, **values})

    def applies(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        if name in RECIPE_FIELDS:
            return name in self.source.options
        if name in ADABOOST_ONLY:
            return not self.gradient
        needs = OPTIONS[name].needs
        return needs is None or getattr(self, needs[0]) == needs[1]

    def chosen(self) -> dict[str, Any]:
        """The settings that differ from this dataset's defaults."""
        start = vars(Settings.of(self.dataset))
        return {name: value for name, value in vars(self).items() if value != start[name]}


def losses_for(classes: int) -> tuple[str, ...]:
    """For that many classes, or none."""
    return NUMBER_LOSSES if not classes else CLASS_LOSSES if classes == 2 else CLASS_LOSSES[:1]


def names_in(part: type) -> tuple[str, ...]:
    return tuple(item.name for item in fields(part))


OPTIONS = {item.name: Option(item.name, item.default, **item.metadata) for item in fields(Settings)}
