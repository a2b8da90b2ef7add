"""The laws, in worlds that hold magnets."""

from pathlib import Path

import numpy as np
import pytest

from scenes import examples
from scenes.format import reader, writer
from sim.edits.bodies import AddBody
from sim.edits.painting import Rect
from sim.edits.settings import Use
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.sim.rules.magnetics.magnetism import LOOSE_RULES, VERSIONS, box, jumble
from tests.worlds import built, measure, rect, settle, unexpected


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost_whatever_is_toggled(seed):
    timeline = jumble(seed, bodies=True, **LOOSE_RULES[seed]).open(threads=1)
    expected = volumes(timeline.world)
    toggles = [*(("magnetics", version) for version in VERSIONS), *LOOSE_RULES[seed - 1].items(), ("coupling", "off")]
    for family, version in toggles:
        timeline.add(Use(family=family, version=version))
        for _ in range(12):
            timeline.step()
            assert volumes(timeline.world) == expected


@pytest.mark.parametrize(("seed", "version"), list(enumerate(VERSIONS)))
def test_runs_repeat_after_rewinding_and_reopening_and_however_they_are_watched(seed, version):
    scene = jumble(seed, lively=True, magnetics=version)
    straight = scene.open(threads=1)
    straight.seek(137)
    saved = reader.from_document(writer.to_document(scene.at(straight)), Path(), unexpected)
    straight.seek(170)
    expected = world_hash(straight.world)
    straight.seek(125)
    for timeline in (straight, saved.open(threads=1), scene.open(threads=3)):
        for tick in timeline.seeking(170):
            if tick % 10 == 0:
                FAMILIES.overlays()["field lines"].lines(timeline.world, timeline.world.cells.region)
        timeline.close()
        assert world_hash(timeline.world) == expected


@pytest.mark.parametrize(("seed", "version"), [*enumerate(("poles", "fantasy", "jacobi", "poles")), (0, "saturating")])
def test_sleep_is_exact(seed, version):
    rules = {"magnetics": version, **LOOSE_RULES[seed]}
    runs = [
        jumble(seed, (230, 67), lively=True, scheduler=name, **rules).open(threads=1) for name in ("active", "full")
    ]
    for tick in range(40, 201, 40):
        for timeline in runs:
            timeline.seek(tick)
        assert len({(world_hash(timeline.world), timeline.world.active) for timeline in runs}) == 1


@pytest.mark.parametrize(("seed", "version"), list(enumerate((*VERSIONS[:3] * 2, *("saturating",) * 4))))
def test_matter_comes_to_rest_and_waking_it_moves_nothing(seed, version):
    scene = jumble(seed, bodies=seed % 2 == 0, magnetics=version, **LOOSE_RULES[seed % 4])
    timeline = settle(scene.open(threads=1), 3000)
    rested = world_hash(timeline.world)
    timeline.add(Use(family="scheduler", version="full"))
    timeline.seek(timeline.tick + 10)
    assert (world_hash(timeline.world), timeline.world.active) == (rested, 0)


@pytest.mark.parametrize(
    ("material", "version"), [("filings", "poles"), ("ferrofluid", "poles"), ("filings", "saturating")]
)
def test_no_side_is_favoured(material, version):
    edits = rect("magnet", 27, 25, 10, 15), rect(material, 24, 4, 16, 10)
    runs = (built((64, 40), *edits, seed=seed, ticks=40, magnetics=version) for seed in range(24))
    centres = [measure(timeline, "centre.x", material) for timeline in runs]
    assert np.mean(centres) == pytest.approx(32, abs=0.5)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("keys", [{"gravity": "none"}, {"gravity": 100_000, "edges": "open"}], ids=str)
@pytest.mark.parametrize("material", ["magnet", "iron", "filings", "ferrofluid"])
def test_it_runs_in_a_world_of_one_cell(version, keys, material):
    edits = rect(material, 0, 0, 1, 1), box("speck", "magnet", 0.5, -0.2, 0.5, 0.5, held=True)
    timeline = built((1, 1), *edits, magnetics=version, ticks=3, **keys)
    assert np.isfinite(measure(timeline, "field"))


@pytest.mark.parametrize(
    ("demo", "version", "key", "value", "tick"),
    [
        ("filings", "poles", "strength", 0.3, 3),
        ("filings", "jacobi", "steps", 100, 3),
        ("iron-garden", "saturating", "saturation", 0.05, 90),
        ("lodestone", "fantasy", "retention", 0.2, 30),
    ],
)
def test_each_parameter_matters_in_its_demo(demo, version, key, value, tick):
    scene, found = reader.read(examples.paths()[demo], unexpected), set()
    for changes in ({}, {f"magnetics.{key}": value}):
        timeline = scene.overridden({"magnetics": version, **changes}, lambda notice: None).open(threads=1)
        timeline.seek(tick)
        found.add(measure(timeline, "alignment", "filings"))
    assert len(found) == 2


def test_advice_names_the_version_that_would_do_what_is_expected():
    advise, settings = FAMILIES["magnetics"].advise, built((4, 4)).world.settings
    painted, dropped = (
        Rect(material="magnet", at=(0, 0), size=(2, 2)),
        AddBody(shape="ball", at=(1, 1), material="magnet"),
    )
    assert advise(settings, painted) is advise(settings, dropped) is None
    assert advise(settings.changed("magnetics", "jacobi"), painted)[1:] == ("magnetics", "poles")
    assert advise(settings.changed("coupling", "off"), dropped)[1:] == ("coupling", "two-way")
    assert (
        advise(settings.changed("magnetics", "jacobi"), Rect(material="air", over="magnet", at=(0, 0), size=(2, 2)))
        is None
    )
