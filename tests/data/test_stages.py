import re
from graphlib import TopologicalSorter
from pathlib import Path

import boostviz.data


def test_the_readers_stages_import_only_earlier_ones():
    imports = {}
    for path in Path(boostviz.data.__file__).parent.glob("*.py"):
        found = re.findall(r"from boostviz\.data(?:\.(\w+) | import (.+))", path.read_text("utf-8"))
        imports[path.stem] = {name for pair in found for name in "".join(pair).split(", ")}
    order = list(TopologicalSorter(imports).static_order())  # raises on a circle
    stages = ["cells", "delimited", "header", "table", "columns", "labels", "encoding", "load"]
    assert [name for name in order if name in stages] == stages
