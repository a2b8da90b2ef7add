import math

import numpy as np
import pytest

from sim.edits.painting import Rect
from sim.edits.settings import Use
from sim.edits.solids import MakeSolid
from sim.engine.catalogue import FAMILIES
from sim.model.materials import built_in
from tests.sim.actors.solids.solid_worlds import block, cantilever, crate, rested, sizes
from tests.worlds import built, measure

GRAVITY = 360


def sag(material, height=60, **keys):
    """Of a column that stands on the world's floor, as a share of its height."""
    column = rested(built((40, height), *block(material, 8, 0, 24, height), fracture="off", **keys))
    return 1 - measure(column, "solid.height") / height


def tip_drop(timeline, length, depth):
    cells = timeline.world.solids.cells
    return cells["y"][cells["column"] == length - 1].mean() - (10 + depth / 2)


def beam_theory(material, length, depth):
    """Euler and Bernoulli's tip deflection under its own weight: w L⁴ / 8 E I."""
    stuff = built_in()[material]
    return stuff.density * depth * GRAVITY * length**4 / (8 * stuff.modulus * 1e6 * depth**3 / 12)


@pytest.mark.parametrize(("material", "length", "depth"), [("stone", 44, 8), ("wood", 36, 4), ("glass", 22, 2)])
def test_a_cantilever_bends_as_beam_theory_says(material, length, depth):
    beam = rested(cantilever(material, length, depth, fracture="off"))
    assert tip_drop(beam, length, depth) == pytest.approx(beam_theory(material, length, depth), rel=0.2)


def test_a_rigid_body_on_a_beam_adds_the_deflection_of_a_point_load():
    bare = tip_drop(rested(cantilever("stone", 36, 8, fracture="off")), 36, 8)
    loaded = tip_drop(rested(cantilever("stone", 36, 8, crate(30, 7, 6, 6, "iron"), fracture="off")), 36, 8)
    load, rigidity = 36 * 7.8 * GRAVITY, 30e6 * 8**3 / 12
    assert loaded - bare == pytest.approx(load * 30**2 * (3 * 36 - 30) / (6 * rigidity), rel=0.2)


def test_stone_holds_beside_bread_that_squashes():
    both = rested(built((70, 60), *block("stone", 5, 0, 10, 60), *block("bread", 25, 30, 36, 30)))
    assert measure(both, "solid.height", "stone") > 0.99 * 60
    assert measure(both, "solid.height", "bread") < 0.96 * 30


def test_a_column_shortens_as_hookes_law_says():
    jelly = built_in()["jelly"]
    assert sag("jelly", 30) == pytest.approx(jelly.density * GRAVITY * 30 / (2 * jelly.modulus * 1e6), rel=0.1)


def test_under_soft_a_stone_column_sags():
    assert sag("stone", 40, stiffness="soft") > 0.03


def test_under_scaled_the_sag_goes_inversely_as_the_multiplier():
    sags = [sag("stone", 40, stiffness="scaled", parameters={"stiffness.multiplier": times}) for times in (2, 8)]
    assert sags[0] / sags[1] == pytest.approx(4, rel=0.1)


def test_under_scaled_bread_does_not_squash():
    assert sag("bread", 30, stiffness="scaled") < 0.01


def test_more_damping_brings_rest_sooner():
    jellies = [
        rested(built((20, 20), *block("jelly", 4, 2, 12, 12), parameters={"stiffness.damping": damping}))
        for damping in (0.5, 2)
    ]
    assert jellies[1].tick < 0.8 * jellies[0].tick


def test_a_material_with_no_modulus_gets_one_from_its_hardness():
    materials = {"clay": {"hardness": 0.1}, "flint": {"hardness": 0.6}}
    clay, flint = (rested(cantilever(name, 24, 4, materials=materials, fracture="off")) for name in materials)
    assert tip_drop(clay, 24, 4) / tip_drop(flint, 24, 4) == pytest.approx(18.8 / 4.8, rel=0.1)


def test_a_material_too_stiff_for_the_substeps_is_softened_with_a_notice():
    beam = cantilever("foam", 8, 2, materials={"foam": {"density": 0.01, "modulus": 10_000}}, ticks=10)
    assert "softer than its material" in beam.world.notices[0]
    assert abs(tip_drop(beam, 8, 2)) < 0.1


@pytest.mark.parametrize("version", ["soft", "scaled", "calibrated"])
def test_a_slam_never_blows_up(version):
    """Gold on bread is a ratio of 64 in density and 800 in modulus."""
    edits = *block("gold", 10, 2, 8, 5, velocity=[150, 500]), *block("bread", 6, 18, 20, 10)
    timeline = built((32, 28), *edits, stiffness=version, fracture="off")
    rested(timeline, 900)
    cells = timeline.world.solids.cells
    assert sizes(timeline) == [200, 40]
    assert ((cells["x"] > 0) & (cells["x"] < 32) & (cells["y"] > 0) & (cells["y"] < 28)).all()


def test_the_greatest_gravity_leaves_every_cell_in_the_world():
    timeline = built((20, 20), *block("jelly", 4, 2, 12, 12), gravity=100_000, ticks=20)
    assert measure(timeline, "solid.volume", region=(0, 0, 20, 20)) == 144


def test_a_free_solid_falls_as_a_rigid_body_does():
    timeline = built((20, 200), *block("jelly", 4, 0, 10, 10), ticks=45)
    assert measure(timeline, "solid.y") - 5 == pytest.approx(GRAVITY * 0.75**2 / 2, rel=0.01)


def test_the_stress_in_a_beam_is_that_of_beam_theory():
    beam = rested(cantilever("stone", 44, 8, fracture="off"))
    stress = FAMILIES.overlays()["stress"].values(beam.world, beam.world.cells.region)
    moment, stone = 2.5 * 8 * GRAVITY * (44 - 8.5) ** 2 / 2, built_in()["stone"]
    expected = moment * 3.5 / (8**3 / 12) / (stone.modulus * 1e6 * stone.breaking_strain)
    column = stress[:, 8][~np.isnan(stress[:, 8])]
    assert (column[0], column[-1]) == pytest.approx((expected, -expected), rel=0.1)
    assert math.isnan(stress[0, 0])


def test_a_sleeping_solid_wakes_when_its_version_changes():
    beam = rested(cantilever("stone", 20, 6, fracture="off"))
    before = tip_drop(beam, 20, 6)
    beam.add(Use(family="stiffness", version="soft"))
    assert tip_drop(rested(beam), 20, 6) > 20 * before


@pytest.mark.parametrize(("family", "version"), [("stiffness", "soft"), ("stiffness", "scaled"), ("fracture", "off")])
def test_making_a_solid_under_a_limited_version_offers_the_default(family, version):
    advise, usual = FAMILIES[family].advise, built((1, 1)).world.settings
    settings = usual.changed(family, version)
    assert advise(settings, MakeSolid(at=(0, 0))).version == FAMILIES[family].default.id
    assert advise(settings, Rect(material="stone", at=(0, 0), size=(1, 1))) is None
    assert advise(usual, MakeSolid(at=(0, 0))) is None
