"""Rows that a visitor supplies."""

from __future__ import annotations

from boostviz.data.dataset import Dataset
from boostviz.settings import Settings
from boostviz.ui.current import Current


def supply(settings: Settings, page: str, before: Current | None) -> Dataset | None:
    """Show the means to upload or draw, and return the rows once there are any."""
    return None
