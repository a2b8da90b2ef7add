"""A library as releases saved it: the stamp by the first, and the rest by the second. They are never rewritten."""

from pathlib import Path

import siltworks

LIBRARY = Path(__file__).with_name("library-1")


def test_a_stamp_is_placed_whole():
    simulation = siltworks.new(16, 16)
    simulation.edit("prefab", path=str(LIBRARY / "arch.stamp"), at=(2, 8))
    assert simulation.volume == {"brick": 60, "marble": 6}
    assert [simulation.material_at(7, y) for y in (7, 8, 11)] == ["air", "marble", "air"]


def test_a_prefab_brings_its_cells_and_a_machine_that_works():
    simulation = siltworks.new(64, 48, catalogue=2)
    simulation.edit("prefab", path=str(LIBRARY / "trapdoor.prefab"), at=(0, 0))
    assert simulation.volume["crust"] == 224
    assert {each["name"] for each in simulation.objects()} == {"door", "hinge", "tap", "exit", "full"}
    simulation.step(120)
    assert simulation.measure("trigger.count", trigger="full") == 1
    assert simulation.measure("body.angle", body="door") > 0.3


def test_a_material_brings_its_reaction_and_what_it_turns_into():
    simulation = siltworks.new(4, 4)
    simulation.add_material(LIBRARY / "slime.material")
    simulation.edit("rect", material="sand", at=(0, 3), size=(4, 1))
    simulation.edit("rect", material="slime", at=(0, 2), size=(4, 1))
    simulation.step(30)
    assert simulation.volume == {"slime": 4, "crust": 4}
