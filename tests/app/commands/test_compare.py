import base64
import io
import json
import statistics
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image

from scenes.compare.spread import Spread, Verdict
from scenes.format import reader
from scenes.output.sides import A_COLOR, B_COLOR
from sim.measures.registry import world_hash
from tests.app.commands.sample_files import write_rule, write_scene
from tests.worlds import measure, rect, unexpected

pytest_plugins = ["tests.app.command_line"]

THICK = "materials.water.flow_distance=1"
FLOW = "compare scene.json --b " + THICK


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], {}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.setdefault(self.lasttag, []).append(text)

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]

    def image(self, about):
        source = next(image["src"] for image in self.all("img") if image["alt"] == about)
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))))


@pytest.fixture
def scene(tmp_path):
    return write_scene(tmp_path / "scene.json")


def test_a_against_a_never_differs(command, scene):
    result = command("compare scene.json --a liquid=swap --b liquid=swap --ticks 60 --seeds 2 --json").json
    assert result["first_difference"] is None
    assert result["a"]["hash"] == result["b"]["hash"]
    assert not any(each["difference"] or each["exceeds_spread"] for each in result["measures"].values())


def test_each_side_is_what_run_gives_from_tick_0(command, scene):
    command("run scene.json --ticks 7 --save scene.json")
    result = command(f"{FLOW} --b gravity=100 --ticks 40 --json").json
    for side, flags in (("a", ""), ("b", f"--set {THICK} --set gravity=100")):
        alone = command(f"run scene.json --restart --ticks 40 --json {flags}").json
        assert result[side].pop("ms").keys() == alone.pop("ms").keys()
        assert result[side] == alone


def test_the_first_difference_is_the_first_tick_whose_hashes_differ(command, scene):
    first = command(f"{FLOW} --ticks 40 --json").json["first_difference"]
    runs = [
        reader.read(scene, unexpected).overridden(changes, unexpected).open()
        for changes in ({}, {"materials.water.flow_distance": 1})
    ]
    for tick in range(first + 1):
        for run in runs:
            run.seek(tick)
        assert (world_hash(runs[0].world) == world_hash(runs[1].world)) == (tick < first)


def test_a_difference_counts_even_if_it_heals(command, tmp_path):
    drop, wipe = rect("sand", 40, 0, 1, 1, tick=5), rect("air", 40, 0, 1, 30, tick=9)
    write_scene(tmp_path / "scene.json", drop, wipe)
    write_rule(tmp_path / "still.py", declared='"powder", "still"')
    result = command("compare scene.json --b powder=still --rules still.py --ticks 12 --json").json
    assert result["first_difference"] == 6
    assert result["a"]["hash"] == result["b"]["hash"]


def test_seeds_give_the_mean_and_spread_of_separate_runs(command, scene):
    found = command(f"{FLOW} --ticks 30 --seeds 4 --measure centre.x:Water --measure volume --json").json["measures"]
    centres = []
    for seed in range(4):
        run = reader.read(scene, unexpected).overridden({"seed": seed}, unexpected).open()
        run.seek(30)
        centres.append(measure(run, "centre.x", "water"))
    assert found["centre.x:water"]["a"] == {
        "mean": statistics.fmean(centres),
        "spread": statistics.stdev(centres),
        "runs": 4,
    }
    assert (found["centre.x:water"]["exceeds_spread"], found["volume"]["exceeds_spread"]) == (True, False)


def test_chance_alone_changes_cells_but_stays_within_the_spread(command, scene):
    result = command("compare scene.json --b seed=100 --ticks 30 --seeds 12 --measure centre.x:water")
    assert "first differ at tick" in result.out
    assert "within the spread" in result.out


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ([1, 3], [3, 5], False),
        ([1, 3], [5, 7], True),
        ([1], [9], None),
        ([None, None], [5, 7], True),
        ([None, 1], [5, 7], None),
        ([None, None], [None, None], None),
    ],
)
def test_a_difference_exceeds_the_spread_when_the_bands_do_not_meet(a, b, expected):
    assert Verdict(Spread.of(a), Spread.of(b), len(a)).exceeds_spread is expected


def test_the_report_shows_both_runs_and_where_they_differ(command, scene, tmp_path):
    assert command(f"{FLOW} --ticks 25 --seeds 2 --measure centre.x:water --report out.html").status == 0
    command("run scene.json --ticks 25 --png a.png --npz a.npz")
    command(f"run scene.json --ticks 25 --set {THICK} --npz b.npz")
    page, a, b = Page(tmp_path / "out.html"), np.load("a.npz")["amount"], np.load("b.npz")["amount"]
    assert page.texts["title"] == ["scene"]
    assert np.array_equal(page.image("A at tick 25"), Image.open("a.png").convert("RGB"))
    for color, expected in ((A_COLOR, a > b), (B_COLOR, a < b)):
        assert expected.any()
        assert np.array_equal(
            (page.image("Difference at tick 25") == [*bytes.fromhex(color[1:])]).all(axis=2), expected
        )
    assert [len(line["points"].split()) for line in page.all("polyline")] == [26, 26]


@pytest.mark.parametrize("ticks", [0, 3])
def test_the_report_fetches_nothing_and_text_stays_text(command, tmp_path, ticks):
    text = '"></title><script>café</script> & <img src=x>'
    checks = [{"tick": 1, "measure": "volume", "material": text, "min": 0}]
    write_scene(tmp_path / "scene.json", name=text, about=text, materials={text: {"like": "stone"}}, checks=checks)
    assert command(f"{FLOW} --ticks {ticks} --report out.html").status == 0
    page = Page(tmp_path / "out.html")
    assert page.texts["title"] == page.texts["h1"] == [text]
    assert f"volume:{text}" in page.texts["code"]
    assert not page.all("script")
    assert all(image["src"].startswith("data:") for image in page.all("img"))
    assert "://" not in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--a liquid=swop", "--a liquid=swop: unknown liquid version 'swop'; did you mean 'swap'?"),
        ("--b nonsense", "expected two parts"),
        ("--measure volum", "did you mean 'volume'?"),
        ("--measure volume:watr", "--measure volume:watr: unknown material"),
        ("--measure volume@1,2,3", "a region is four whole numbers"),
        ("--measure active:water", "takes no `material`"),
        ("--measure body.x", "needs a `body`"),
        ("--measure body.x@1,2,3,4", "takes no `region`"),
        ("--measure hash", "a hash has no mean"),
        ("--report scene.json", "would overwrite"),
        ("--report nowhere/out.html", "there is no folder"),
    ],
)
def test_bad_input_gets_one_line(command, scene, flags, said):
    result = command(f"compare scene.json --ticks 1 {flags}")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert said in result.err
    assert json.loads(scene.read_text())
