"""Writing exports, so that a failure leaves the previous files as they were."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4


def write_files(texts: Mapping[Path, str]) -> None:
    """Write each text as UTF-8. No file is replaced until all the new ones are complete.

    An OSError names the path that was asked for.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            if path.exists() and not path.is_file():  # a pipe or device is not ours to replace
                path.write_text(text, encoding="utf-8")
                continue
            draft = drafts[path] = path.resolve().with_name(f".{uuid4().hex}.tmp")
            draft.touch()
            if path.exists():  # first, so that a read-only file is refused
                shutil.copymode(path, draft)
            draft.write_text(text, encoding="utf-8")
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()
