import json
import zlib

import numpy as np

from boostviz.experiment import run_experiment
from boostviz.figures.chart import Chart, Scene, Track
from boostviz.figures.explore import explore_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.runs import own


def unpack(packed):
    raw = zlib.decompress(packed)
    start = 4 + int.from_bytes(raw[:4], "little")

    def revive(value):
        if value.get("kind") != "array":
            return value
        assert (start + value["at"]) % 8 == 0
        return np.frombuffer(raw, value["type"], value["length"], start + value["at"]).tolist()

    return json.loads(raw[4:start], object_hook=revive)["scene"]


def test_arrays_of_every_kind_come_back():
    trace = {"a": np.array([True, False, True]), "b": np.arange(5)[::2], "c": np.array([0.1])}
    trace["d"] = Track.ragged(np.arange(3, dtype=np.uint16), np.array([1, 2]))
    (got,) = unpack(pack(Scene([Chart("key", "title", [trace], {})])))["charts"][0]["data"]
    assert (got["a"], got["b"], got["c"]) == ([1, 0, 1], [0, 2, 4], [0.1])
    assert (got["d"]["values"], got["d"]["starts"], got["d"]["stops"]) == (
        [0, 1, 2],
        [0, 1],
        [1, 3],
    )


def test_500_points_and_200_rounds_need_well_under_a_megabyte():
    run = run_experiment(Settings.of("moons", size=625, test_share=0.2, rounds=200))
    assert len(pack(explore_scene(run))) < 500_000


def test_a_feature_that_is_never_drawn_is_not_sent():
    secret = 123456.789
    data = own([[i, i % 3, secret] for i in range(8)], [0, 0, 1, 0, 1, 1, 0, 1])
    raw = zlib.decompress(pack(explore_scene(run_experiment(Settings.of("upload"), data))))
    assert np.float64(7).tobytes() in raw
    assert np.float64(secret).tobytes() not in raw
