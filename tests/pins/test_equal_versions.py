"""Pins what does differ between versions that are meant to give the same world. No public name shows it."""

import math

import pytest

from sim.engine.catalogue import FAMILIES
from sim.model.pacing import Pulse
from sim.world.turn import Turn
from tests.worlds import built, rect, settle

PULSES = [Pulse(0, 64, True), Pulse(0.75, 16, False), Pulse(1, 64, False), Pulse(9, 256, True)]


@pytest.mark.parametrize(
    ("pacing", "seconds"), [("frame", [0, math.inf, math.inf, 0]), ("realtime", [1 / 64] * 2 + [0, 0])]
)
def test_pacing_waits_for_its_pinned_time(pacing, seconds):
    assert [FAMILIES["pacing"].version(pacing).run(pulse) for pulse in PULSES] == seconds


@pytest.mark.parametrize(("scheduler", "cells"), [("full", 157 * 93), ("active", 0)])
def test_a_scheduler_visits_its_pinned_share_of_a_still_world(scheduler, cells):
    timeline = settle(built((157, 93), rect("water", 0, 70, 157, 23), scheduler=scheduler), 100)
    timeline.seek(timeline.tick + 30)
    world = timeline.world
    world.settings.version("scheduler").run(Turn(world, "scheduler"))
    assert (FAMILIES.overlays()["awake"].values(world, world.cells.region) == 1).sum() == cells
