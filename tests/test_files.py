import errno
from pathlib import Path
from unittest.mock import patch

import pytest

from boostviz.files import write_files


def full_disk(room=10):
    """While this is in force, a text longer than `room` is cut short with an error."""
    write_text = Path.write_text

    def write(path, text, **options):
        write_text(path, text[:room], **options)
        if len(text) > room:
            raise OSError(errno.ENOSPC, "No space left on device")

    return patch.object(Path, "write_text", write)


def test_no_file_is_replaced_unless_all_are_complete(tmp_path):
    first, second = tmp_path / "a.html", tmp_path / "b.html"
    write_files({first: "old", second: "old"})
    with full_disk(), pytest.raises(OSError, match="No space") as failure:
        write_files({first: "new", second: "new" * 10})
    assert failure.value.filename == str(second)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {first: "old", second: "old"}


def test_a_link_and_its_files_permissions_are_kept(tmp_path):
    page, link = tmp_path / "a.html", tmp_path / "link.html"
    page.touch(0o600)
    link.symlink_to(page)
    write_files({link: "α"})
    assert page.read_text(encoding="utf-8") == "α"
    assert page.stat().st_mode & 0o777 == 0o600


def test_a_missing_folder_names_the_page(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"a\.html"):
        write_files({tmp_path / "gone" / "a.html": ""})
