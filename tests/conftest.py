from pathlib import Path

import pytest

REAL_FILES = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def real_files() -> Path:
    """The folder of public tables that sits beside the checkout, where there is one."""
    if not REAL_FILES.is_dir():
        pytest.skip("the folder of real data files is not beside this checkout")
    return REAL_FILES
