"""A pin: the choices about boosting, without those about the data, and its place in a link."""

from __future__ import annotations

from boostviz.settings import OPTIONS, Settings

MOST_PINS = 3
PINNED = ("rounds", "rate", *(n for n, option in OPTIONS.items() if option.group == "algorithm"))
SHORT_LABELS = {"rate": "rate", "depth": "depth", "balanced": "balanced weights"}


def pin_of(settings: Settings) -> str:
    """Spelled as `rounds:100,rate:0.1`, with whatever else differs from the plain algorithm."""
    spelled = Settings().change(**{name: getattr(settings, name) for name in PINNED}).link()
    spelled = {"rounds": str(settings.rounds)} | spelled
    return ",".join(f"{name}:{text}" for name, text in spelled.items() if name in PINNED)


def with_pin(settings: Settings, pin: str) -> Settings:
    """These data and views, boosted as the pin says. A bad value falls back to its default."""
    parts = dict(part.partition(":")[::2] for part in pin.split(","))
    pinned = Settings.from_link({name: parts[name] for name in PINNED if name in parts})
    return settings.change(**{name: getattr(pinned, name) for name in PINNED})


def pins_in(text: str) -> list[str]:
    """The pins that a link holds, apart by semicolons."""
    spelled = filter(None, text.split(";", MOST_PINS)[:MOST_PINS])
    return list(dict.fromkeys(pin_of(with_pin(Settings(), pin)) for pin in spelled))


def example_for(settings: Settings) -> Settings:
    """Something to compare with before anything is pinned. It stays put as the rate moves."""
    return settings.change(depth=2 if settings.depth == 1 else 1, rate=OPTIONS["rate"].default)


def describe(settings: Settings, other: Settings) -> str:
    """Its values of the settings in which the two differ."""
    differing = [name for name in PINNED if getattr(settings, name) != getattr(other, name)]
    return ", ".join(_phrase(settings, name) for name in differing if settings.applies(name))


def titles(lineup: list[tuple[str, Settings]]) -> list[str]:
    """Each is named by how it differs from the first, and the first by a lone opponent."""
    first = lineup[0][1]
    opponents = [lineup[1][1] if len(lineup) == 2 else first, *[first] * (len(lineup) - 1)]
    return [
        ": ".join(filter(None, [role, describe(settings, opponent)]))
        for (role, settings), opponent in zip(lineup, opponents, strict=True)
    ]


def _phrase(settings: Settings, name: str) -> str:
    option, value = OPTIONS[name], getattr(settings, name)
    label = SHORT_LABELS.get(name, option.label.lower())
    if option.choices:
        return option.choices[value]
    if isinstance(value, bool):
        return label if value else f"no {label}"
    return f"{label} {value:g}"
