"""The example lesson in the manual, which the tests of the format start from."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "writing-lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```markdown\n(.*?)```", MANUAL, re.DOTALL)[1]
