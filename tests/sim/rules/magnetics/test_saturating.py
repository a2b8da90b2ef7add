"""`magnetics=saturating`: loose matter makes a field, and a hot body is not magnetic."""

import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from scenes.model.checks import run_checks
from sim.edits.painting import Rect
from sim.measures.registry import world_hash
from sim.rules.magnetics.induction import INDUCED
from sim.rules.magnetics.model import Magnetism
from tests.sim.rules.magnetics.magnetism import box, disc, field_at
from tests.worlds import built, measure, rect, settle, unexpected


def tube(version, filling="filings", tesla=1, mirrored=False, **keys):
    """A glass tube 60 cells long and 2 wide, which leads away from a magnet's pole."""
    parts = [("magnet right", 10, 34, 20, 12), ("glass", 30, 38, 61, 4), (filling, 30, 39, 60, 2)]
    edits = [rect(name, 160 - x - w if mirrored else x, y, w, h) for name, x, y, w, h in parts]
    return built((160, 80), *edits, magnetics=version, materials={"magnet right": {"magnet_tesla": tesla}}, **keys)


def at_tip(timeline):
    return measure(timeline, "field", region=(91, 39, 3, 2))


def hanging(version, *edits, nail="iron", **keys):
    """How far below its place under a magnet a nail is in the end."""
    magnet = rect("alnico", 24, 0, 12, 20)
    materials = {
        "alnico": {"like": "magnet down", "curie_kelvin": 5000},
        "cooled": {"like": "iron", "temperature": 300},
    }
    timeline = built(
        (60, 90), magnet, box("nail", nail, 30, 24, 8, 8), *edits, magnetics=version, materials=materials, **keys
    )
    timeline.seek(130)
    return measure(timeline, "body.y", body="nail") - 24


def littered(seed):
    """Two magnets under a block of filings."""
    random = np.random.default_rng(seed)
    magnets = [
        rect(name, *random.integers((10, 30, 8, 8), (110, 70, 26, 26)).tolist()) for name in ("magnet", "magnet left")
    ]
    block = rect("filings", *random.integers((0, 0, 20, 15), (80, 40, 60, 40)).tolist(), over="air")
    return built((140, 100), *magnets, block, magnetics="saturating", seed=seed)


def heat(tick, x, y, kelvin):
    return {"op": "heat", "tick": tick, "points": [[x, y]], "radius": 7, "temperature": kelvin}


def test_a_chain_of_filings_carries_the_field_and_ferrofluid_a_little():
    bare = at_tip(tube("saturating", "air"))
    assert at_tip(tube("poles")) == bare
    assert at_tip(tube("saturating")) > 2.3 * bare
    assert 1.1 * bare < at_tip(tube("saturating", "ferrofluid")) < 1.3 * bare


def test_a_chain_carries_it_alike_to_either_side():
    mirrored = measure(tube("saturating", mirrored=True), "field", region=(66, 39, 3, 2))
    assert mirrored == pytest.approx(at_tip(tube("saturating")), rel=1e-3)


def test_the_chains_own_field_saturates():
    def own(tesla):
        keys = {"tesla": tesla, "parameters": {"magnetics.saturation": 0.1}}
        return at_tip(tube("saturating", **keys)) - at_tip(tube("poles", **keys))

    assert own(0.002) / own(0.001) == pytest.approx(2, rel=0.03)
    assert 1 < own(10) / own(5) < 1.15
    assert own(10) < 2 * 0.1 / (2 * np.pi * 2)  # the pole of a saturated chain, two cells off


@pytest.mark.parametrize(("material", "susceptibility"), [("filings", 20), ("ferrofluid", 1)])
def test_a_disc_is_magnetised_as_a_cylinder_in_a_uniform_field(material, susceptibility):
    edits = rect("magnet right", 0, 90, 20, 20), disc(material, 300, 100, 14)
    keys = {"parameters": {"magnetics.saturation": 5}}
    applied, total = (built((400, 200), *edits, magnetics=each, **keys) for each in ("poles", "saturating"))
    area, own = measure(total, "volume", material), field_at(total, 300.5, 140.5) - field_at(applied, 300.5, 140.5)
    moment = 2 * susceptibility / (susceptibility + 2) * field_at(applied, 300.5, 100.5).real * area
    assert own.real == pytest.approx(-moment / (2 * np.pi * 40**2), rel=0.12)


def test_poured_filings_grow_taller_than_the_magnet_holds_them_and_fall_without_it():
    def grown(version):
        spout = {"op": "emitter", "material": "filings", "at": [48, 0], "size": [4, 1], "until": 200}
        return settle(built((100, 160), rect("magnet", 42, 130, 16, 30), spout, magnetics=version, ticks=200), 600)

    def height(timeline):
        return 130 - np.flatnonzero(timeline.world.cells.material.any(axis=1))[0]

    tree = grown("saturating")
    assert height(tree) > 1.5 * height(grown("poles"))
    tree.add(Rect(material="stone", at=(42, 130), size=(16, 30)))
    assert height(settle(tree, 900)) < 15
    assert not tree.world.cells.layer(INDUCED).any()


@pytest.mark.parametrize("name", ["filings", "ferrofluid", "crane", "forty-magnets"])
def test_the_examples_of_poles_still_pass(name):
    scene = reader.read(examples.paths()[name], unexpected).overridden({"magnetics": "saturating"}, unexpected)
    assert [str(each) for each in run_checks(scene.open(threads=1), scene.checks) if not each.passed] == []


def test_a_sleeping_nail_drops_once_it_is_past_its_curie_point():
    assert hanging("saturating", heat(80, 30, 25, 1000)) < 1
    assert hanging("saturating", heat(80, 30, 25, 1300)) > 50
    assert hanging("poles", heat(80, 30, 25, 1300)) < 1


def test_a_cold_nail_hangs_in_a_world_that_is_too_hot():
    assert hanging("saturating", nail="cooled", ambient=1200, heat="off") < 1
    assert hanging("poles", nail="cooled", ambient=1200, heat="off") > 50


def test_a_body_loses_its_magnet_before_its_iron_and_both_come_back():
    tool = {"op": "body", "shape": "sprite", "at": [30, 20], "rows": ["mmmmiiii"] * 6, "held": True}
    edits = tool | {"legend": {"m": "magnet right", "i": "iron"}}, heat(5, 30, 20, 800), heat(10, 30, 20, 293)
    timeline, found = built((60, 40), *edits, magnetics="saturating", gravity="none"), []
    for tick in (4, 9, 14):
        timeline.seek(tick)
        found.append(abs(field_at(timeline, 50, 20)))
    assert found[0] > 0.005
    assert found[1:] == [0, pytest.approx(found[0], rel=0.01)]


def test_a_world_without_a_magnet_works_out_nothing():
    edits = rect("filings", 5, 5, 20, 10), rect("ferrofluid", 30, 5, 20, 10), box("lump", "iron", 55, 5, 4, 4)
    world, plain = (built((64, 40), *edits, magnetics=each, ticks=30).world for each in ("saturating", "poles"))
    assert Magnetism not in world.scratch
    assert INDUCED not in world.cells.slots
    assert world_hash(world) == world_hash(plain)


@pytest.mark.parametrize("seed", [30, 49])
def test_grains_that_chase_their_own_field_come_to_rest(seed):
    assert settle(littered(seed), 900).world.cells.asleep
