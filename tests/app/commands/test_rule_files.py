import json
import multiprocessing
import sys
from pathlib import Path

import pytest

from scenes import examples
from scenes.format import reader
from scenes.rulefiles import loader
from scenes.rulefiles.template import FAMILIES, write_template
from scenes.testing import laws
from sim.base.errors import InputError
from sim.engine import catalogue
from sim.jit.disk_cache import delegated_to
from tests.app.commands.sample_files import write_rule, write_scene
from tests.worlds import built, drawn, picture, rect, rows

pytest_plugins = ["tests.app.command_line"]

KERNEL = """\
from siltworks_rules import *

@version("liquid", "{id}")
def run(turn):
    turn.world.scratch["answer"] = answer(turn.grid)

@kernel
def answer(grid):
    return inner(grid)

@helper
def inner(grid):
    return {expression}
"""
TUNED = '"liquid", "mine", parameters=[Parameter(name="{}", about="", default=1, minimum=0, maximum=9)]'


@pytest.fixture(autouse=True)
def _unloading():
    yield
    loader.replace_loaded(())


def write_kernel(path, expression, id="mine"):
    path.write_text(KERNEL.format(id=id, expression=expression))
    return path


def answer(version="mine"):
    return built((8, 4), rect("water", 0, 0, 1, 1), liquid=version, ticks=1).world.scratch["answer"]


def liquids():
    return [version.id for version in catalogue.FAMILIES.family("liquid").versions]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_template_obeys_the_laws(command, family):
    assert command(f"new-rule {family} -o Mine.py").status == 0
    result = command(f"laws {family}=mine --rules Mine.py")
    assert result.out.splitlines() == [*(f"pass  {law}" for law in laws.LAWS), f"{len(laws.LAWS)} passed, 0 failed"]
    assert result.status == 0


def test_a_leaky_rule_breaks_the_laws(command, tmp_path):
    write_template("liquid", path := tmp_path / "leaky.py")
    leaky = path.read_text().replace("    swap,", "    swap, convert,")
    path.write_text(leaky.replace("swap(grid, x, y, x, y + DY)", "convert(grid, x, y, 0)"))
    result = command("laws liquid=leaky --rules leaky.py")
    assert result.status == 1
    assert result.out.startswith("FAIL  nothing is lost: ")
    assert result.err == ""


def test_the_liquid_template_finds_gaps_within_its_reach(tmp_path):
    loader.load(tmp_path / f"{write_template('liquid', tmp_path / 'mine.py')}.py")
    start, end = ("w.... ####.", "..... ####w")
    for reach, expected in ((3, start), (4, end)):
        timeline = drawn(start, liquid="mine", parameters={"liquid.mine_reach": reach}, ticks=1)
        assert picture(timeline) == rows(expected)


def test_a_template_takes_a_free_name_and_overwrites_nothing(command, tmp_path):
    assert "liquid=swap_2 " in command("new-rule liquid -o swap.py").out
    assert "liquid=mine " in command("new-rule liquid -o 水.py").out
    (tmp_path / "swap.py").write_text("# precious")
    assert command("new-rule liquid -o swap.py").status == 2
    assert (tmp_path / "swap.py").read_text() == "# precious"


def test_loading_again_runs_the_new_code_and_compiles_no_other_file(tmp_path):
    (tmp_path / "other").mkdir()
    mine, other = write_kernel(tmp_path / "rule.py", 1), write_kernel(tmp_path / "other/rule.py", 2, "other")
    assert loader.load(mine) == (("liquid", "mine"),)
    loader.load(other)
    assert (answer(), answer("other")) == (1, 2)
    orders = []
    with delegated_to(orders.append):
        loader.load(write_kernel(mine, 3))
        loader.load(other)
        assert (answer(), answer("other")) == (3, 2)
    assert [order.name for order in orders] == ["answer"]
    assert loader.origin("liquid", "other") == other
    assert loader.origin("liquid", "swap") is None


def test_another_process_can_compile_a_rule(tmp_path):
    def fill(order):
        child = multiprocessing.get_context("spawn").Process(target=order.fill)
        child.start()
        child.join()

    loader.load(write_kernel(tmp_path / "rule.py", 4))
    with delegated_to(fill):
        assert answer() == 4
    assert sys.modules[loader.sources()[0].module].answer.stats.cache_hits


def test_loading_again_replaces_versions_and_unloading_removes_them(tmp_path):
    before, path = liquids(), tmp_path / "rule.py"
    loader.load(write_rule(path))
    loader.load(write_rule(path, declared='"liquid", "renamed"'))
    assert liquids() == [*before, "renamed"]
    assert loader.loaded() == {path: (("liquid", "renamed"),)}
    loader.unload(path)
    assert (liquids(), loader.loaded()) == (before, {})


@pytest.mark.parametrize("declared", ['"liquid", "renamed"', '"liquid", "swap"', "("])
def test_a_failed_reload_keeps_the_version_in_use(tmp_path, declared):
    loader.load(path := write_rule(tmp_path / "rule.py", "turn.world.scratch['answer'] = 7"))
    with pytest.raises(InputError):
        loader.load(write_rule(path, declared=declared), in_use=[("liquid", "mine")])
    assert answer() == 7


@pytest.mark.parametrize(
    ("body", "declared", "expected"),
    [
        ("x = = 1", '"liquid", "mine"', "line 5: SyntaxError: invalid syntax"),
        ("1 / 0", '"liquid", "mine"', "line 5: ZeroDivisionError: division by zero"),
        ("raise SystemExit(0)", '"liquid", "mine"', "line 5: SystemExit: 0"),
        ("pass", '"liqud", "mine"', "line 3: unknown family 'liqud'; did you mean 'liquid'?"),
        ("pass", '"liquid", "Mine"', "line 3: 'Mine' cannot be a name"),
        ("pass", '"liquid", "swap"', "line 3: liquid already has a version 'swap'"),
        ("pass", '"liquid", "mine", layers=[Layer("art", 16)]', "line 3: there is already a different layer 'art'"),
    ],
)
def test_an_error_in_python_names_its_line(command, tmp_path, body, declared, expected):
    path = write_rule(tmp_path / "rule.py", body, declared=declared)
    result = command("run --ticks 1 --use liquid=mine --rules rule.py", write_scene(tmp_path / "scene.json"))
    assert result.status == 2
    assert result.err.startswith(f"siltworks: {path}: {expected}")
    assert result.err.count("\n") == 1


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("missing", "'missing' is not defined"),
        ("grid.colour", "Unknown attribute 'colour' of type Grid"),
        ("grid + 1", "nothing matches add(Grid, Literal[int](1))"),
        ("kind_at(grid, 1)", "missing a required argument: 'y'"),
        ("kind_at(grid, 'left', 0)", "nothing matches add(int64, unicode_type)"),
    ],
)
def test_an_error_in_a_kernel_names_its_line(tmp_path, expression, expected):
    loader.load(path := write_kernel(tmp_path / "rule.py", expression))
    with pytest.raises(InputError) as caught:
        answer()
    assert (caught.value.file, caught.value.place) == (str(path), "line 13")
    assert expected in caught.value.cause


def test_a_file_that_is_missing_or_adds_nothing_is_refused(command, tmp_path):
    (tmp_path / "empty.py").touch()
    assert "it adds no version" in command("versions --rules empty.py").err
    assert command("--rules missing.py").err.startswith("siltworks: missing.py: cannot read it")


def test_two_files_cannot_give_one_parameter_two_meanings(tmp_path):
    loader.load(write_rule(tmp_path / "one.py", declared=TUNED.format("slip")))
    other = TUNED.format("slip").replace("mine", "other").replace("9", "8")
    with pytest.raises(InputError, match="already has a different parameter 'slip'"):
        loader.load(write_rule(tmp_path / "two.py", declared=other))


def test_a_scene_names_a_version_but_never_loads_its_file(command, tmp_path):
    write_rule(tmp_path / "mine.py", declared=TUNED.format("slip"))
    write_scene(tmp_path / "scene.json", versions={"liquid": "mine"})
    assert command("run scene.json --ticks 2 --rules mine.py --save saved.json").status == 0
    assert json.loads((tmp_path / "saved.json").read_text())["parameters"]["liquid.slip"] == 1
    for line in ("run saved.json --ticks 1", "test saved.json"):
        result = command(line)
        assert result.status == 2
        assert "$.versions.liquid: unknown liquid version 'mine'" in result.err
        assert "--rules" in result.err


def test_a_scene_that_does_not_use_a_loaded_version_opens_without_it(command, tmp_path):
    write_rule(tmp_path / "mine.py", declared=TUNED.format("slip"))
    command("run --ticks 2 --rules mine.py --set liquid.slip=3 --save saved.json", write_scene(tmp_path / "scene.json"))
    assert command("run saved.json --ticks 1 --json").json["tick"] == 3


def test_a_version_that_only_the_log_uses_is_saved_with_its_parameters(command, tmp_path):
    write_rule(tmp_path / "mine.py", declared=TUNED.format("slip"))
    write_scene(tmp_path / "scene.json", {"op": "use", "tick": 9, "family": "liquid", "version": "mine"})
    command("run scene.json --ticks 0 --rules mine.py --save saved.json")
    assert json.loads((tmp_path / "saved.json").read_text())["parameters"]["liquid.slip"] == 1
    assert "--rules" in command("run saved.json --ticks 0").err


def test_the_manuals_rule_runs_in_a_comparison(command, tmp_path):
    manual = (Path(__file__).parents[3] / "docs/reference/rule-files.md").read_text(encoding="utf-8")
    (tmp_path / "plumb.py").write_text(manual.partition("```python\n")[2].partition("```")[0])
    write_scene(tmp_path / "scene.json", rect("air", 0, 0, 48, 30), rect("sand", 20, 0, 1, 9))
    line = "compare scene.json --b powder=plumb --rules plumb.py --ticks 60 --measure surface:sand --json"
    surface = command(line).json["measures"]["surface:sand"]
    assert surface["a"]["mean"] > surface["b"]["mean"] == 21


def test_the_catalogue_lists_a_loaded_version(command, tmp_path):
    write_rule(tmp_path / "mine.py")
    assert command("versions --json --rules mine.py").json["liquid"][-1]["id"] == "mine"


@pytest.mark.parametrize("family", [name for name, family in catalogue.FAMILIES.items() if family.overlays])
def test_overlays_and_advice_cope_with_a_version_that_they_do_not_know(tmp_path, family):
    loader.load(write_rule(tmp_path / "mine.py", declared=f'"{family}", "mine"'))
    record = catalogue.FAMILIES.family(family)
    scene = reader.read(examples.paths()[record.default.demo], print).overridden({family: "mine"}, print)
    world = scene.open(threads=1).world
    for overlay in record.overlays:
        assert overlay.values(world, world.cells.region).shape == world.size[::-1]
    for advice in (record.advise(world.settings, edit) for edit in scene.edits if record.advise):
        assert not advice or "mine" not in advice.text
