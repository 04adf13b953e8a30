"""The lessons on offer: those that come with boostviz, then a teacher's own."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from boostviz.data.dataset import DataError
from boostviz.lessons.lesson import Lesson, read_lesson

BUILT_IN = Path(__file__).with_name("text")
OWN_FOLDER = "BOOSTVIZ_LESSONS"

_read = lru_cache(maxsize=64)(read_lesson)


@dataclass(frozen=True)
class Catalogue:
    lessons: dict[int, Lesson]  # by number; a faulty file keeps its number, so links stay good
    faults: list[str]


def catalogue() -> Catalogue:
    """Files are read afresh, so an edit shows without a restart."""
    found = Catalogue({}, [])
    paths = sorted(BUILT_IN.glob("*.md"))
    if folder := os.environ.get(OWN_FOLDER):
        own = sorted(Path(folder).expanduser().glob("[!.]*.md"))
        if not own:
            found.faults.append(f"{OWN_FOLDER} does not name a folder with .md files in it.")
        paths += own
    for number, path in enumerate(paths, 1):
        try:
            found.lessons[number] = _read(path.name, path.read_text(encoding="utf-8-sig"))
        except DataError as error:
            found.faults.append(str(error))
        except UnicodeDecodeError:
            found.faults.append(f"{path.name}: save it as UTF-8.")
        except OSError as error:
            found.faults.append(f"{path.name}: {error.strerror}.")
    return found
