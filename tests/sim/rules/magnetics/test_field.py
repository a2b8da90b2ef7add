"""The field, against closed forms. A field is a complex number here, and so is a place."""

import cmath
import math

import numpy as np
import pytest

from sim.base.units import Region
from sim.rules.magnetics.field.field import Field
from sim.rules.magnetics.field.law import DIRECT, relaxed
from sim.rules.magnetics.model import sources_of
from tests.sim.rules.magnetics.magnetism import box, disc, field_at
from tests.worlds import built, measure, rect


def of_sheet(z, start, end):
    """Of a straight face that has a charge of 1 for each cell of its length."""
    return (cmath.log((z - start) / (z - end)) * abs(end - start) / (end - start)).conjugate() / math.tau


def of_bar(z, centre, length, width, north=1):
    ends, side = [centre + way * north * length / 2 for way in (1, -1)], 1j * north * width / 2
    return of_sheet(z, ends[0] - side, ends[0] + side) - of_sheet(z, ends[1] - side, ends[1] + side)


def exponent(timeline, origin, direction, distances):
    places = origin + direction * distances
    return np.polyfit(np.log(distances), np.log([abs(field_at(timeline, z.real, z.imag)) for z in places]), 1)[0]


@pytest.mark.parametrize("direction", [1, 1j, cmath.rect(1, 0.6)])
def test_one_pole_falls_off_as_one_over_distance(direction):
    long_bar = built((4000, 4), rect("magnet right", 0, 1, 4000, 2))
    assert exponent(long_bar, 4000 + 2j, direction, np.geomspace(10, 60, 8)) == pytest.approx(-1, rel=0.02)


@pytest.mark.parametrize("direction", [1, 1j, cmath.rect(1, 0.6)])
def test_a_pair_of_poles_falls_off_as_the_square(direction):
    short_bar = built((16, 16), rect("magnet right", 4, 6, 8, 4))
    assert exponent(short_bar, 8 + 8j, direction, np.geomspace(30, 500, 8)) == pytest.approx(-2, rel=0.02)


@pytest.mark.parametrize(
    ("material", "north"), [("magnet", -1j), ("magnet right", 1), ("magnet down", 1j), ("magnet left", -1)]
)
def test_a_painted_bar_has_the_field_of_two_charged_faces(material, north):
    width, height = (40, 12) if north.real else (12, 40)
    timeline = built((100, 100), rect(material, 50 - width // 2, 50 - height // 2, width, height))
    for z in (50 + 50j + cmath.rect(radius, turn) for radius in (32, 50, 200) for turn in range(7)):
        assert field_at(timeline, z.real, z.imag) == pytest.approx(of_bar(z, 50 + 50j, 40, 12, north), rel=0.02)


@pytest.mark.parametrize("degrees", [0, 17, 45, 112, -160])
def test_a_round_magnet_is_the_same_dipole_whichever_way_it_points(degrees):
    materials = {"round": {"like": "magnet", "north_degrees": degrees}}
    timeline = built((41, 41), disc("round", 20, 20, 12), materials=materials)
    moment = measure(timeline, "volume") * cmath.rect(1, math.radians(degrees - 90))
    for offset in (cmath.rect(30, turn / 2) for turn in range(13)):
        expected = (moment / offset**2).conjugate() / math.tau
        assert field_at(timeline, 20.5 + offset.real, 20.5 + offset.imag) == pytest.approx(expected, rel=0.02)


def test_forty_turned_magnets_add_up():
    random = np.random.default_rng(3)
    bars = [(complex(30 * (nth % 8), 30 * (nth // 8)) + 20 + 20j, random.uniform(-3, 3)) for nth in range(40)]
    timeline = built((260, 170), *(box("bar", "magnet right", z.real, z.imag, 12, 4, angle=turn) for z, turn in bars))
    for z in (complex(35 + 30 * column, 35 + 30 * row) for column in range(7) for row in range(4)):
        parts = [of_bar(z, centre, 12, 4, cmath.rect(1, turn)) for centre, turn in bars]
        assert field_at(timeline, z.real, z.imag) == pytest.approx(sum(parts), abs=0.01 * sum(map(abs, parts)))


def test_tiles_agree_with_the_plain_sum_and_show_no_seam():
    random = np.random.default_rng(1)
    poles = np.column_stack([random.uniform(-20, 120, (60, 2)), random.normal(size=60), random.uniform(0.5, 6, 60)])
    rows, columns = np.indices((70, 90))
    offsets = (columns - 4.5 + 1j * (rows + 3.5))[..., None] - (poles[:, 0] + 1j * poles[:, 1])
    parts = poles[:, 2] * offsets / np.maximum(abs(offsets), poles[:, 3]) ** 2 / math.tau
    across, down = Field(DIRECT, poles).over(Region(-5, 3, 90, 70))
    assert (abs(across + 1j * down - parts.sum(axis=2)) < 1e-4 * abs(parts).sum(axis=2)).all()


def test_tiles_agree_with_the_plain_sum_of_relaxed_poles():
    field = Field(relaxed(40), np.array([(20.3, 17.9, 1.0, 2.0), (-9.6, 40.2, -2.0, 0.9)]))
    plain = [[field.at((x + 0.5, y + 0.5)) for x in range(64)] for y in range(64)]
    assert field.over(Region(0, 0, 64, 64)) == pytest.approx(np.transpose(plain, (2, 0, 1)), abs=1e-7)


def test_the_soft_core_is_finite_and_meets_the_field_outside():
    pole = Field(DIRECT, np.array([[0.0, 0.0, math.tau, 2.0]]))
    assert [pole.at((x, 0))[0] for x in (0, 1, 2, 4)] == pytest.approx([0, 0.25, 0.5, 0.25])


@pytest.mark.parametrize("susceptibility", [1, 5, 1000])
def test_a_disc_of_soft_iron_is_induced_as_in_a_uniform_field(susceptibility):
    far_magnet, materials = rect("magnet right", 0, 0, 60, 61), {"iron": {"susceptibility": susceptibility}}
    bare = built((1600, 61), far_magnet)
    timeline = built((1600, 61), far_magnet, disc("iron", 1500, 30, 20), materials=materials)
    applied, area = field_at(bare, 1500.5, 30.5), measure(timeline, "volume", "iron")
    moment = 2 * susceptibility / (susceptibility + 2) * area * applied
    for offset in (60, 60j, 45 + 45j):
        x, y = 1500.5 + offset.real, 30.5 + offset.imag
        induced = field_at(timeline, x, y) - field_at(bare, x, y)
        assert induced == pytest.approx((moment / offset**2).conjugate() / math.tau, rel=0.05)
    inside = measure(timeline, "field.x", region=(1494, 24, 13, 13)) / applied.real
    assert inside == pytest.approx(2 / (susceptibility + 2), abs=0.02)


def test_an_iron_rod_carries_a_pole_to_its_far_end():
    magnet = rect("magnet right", 0, 15, 30, 10)
    bare, rod = built((120, 40), magnet), built((120, 40), magnet, rect("iron", 30, 17, 60, 6))
    assert field_at(rod, 94, 20).real > 4 * field_at(bare, 94, 20).real


def test_relaxing_one_pole_serves_for_relaxing_the_whole_grid():
    poles, potential, charge = (
        [(40, 45, 2.0), (52, 40, -1.5), (47, 58, -0.5)],
        np.zeros((100, 100)),
        np.zeros((100, 100)),
    )
    for x, y, amount in poles:
        charge[y, x] = amount
    for _ in range(60):
        potential = (sum(np.roll(potential, way, axis) for way in (1, -1) for axis in (0, 1)) + charge) / 4
    down, across = np.gradient(-potential)
    field = Field(relaxed(60), np.array([(x + 0.5, y + 0.5, amount, 0.5) for x, y, amount in poles]))
    assert field.over(Region(0, 0, 100, 100)) == pytest.approx(np.array([across, down]), abs=1e-6)


def test_jacobi_stops_short():
    bar = rect("magnet right", 0, 1, 400, 2)
    direct, short = built((400, 4), bar), built((400, 4), bar, magnetics="jacobi", parameters={"magnetics.steps": 400})
    for distance in (5, 20, 40, 80):
        share = field_at(short, 400 + distance, 2).real / of_sheet(400 + distance + 2j, 400 + 1j, 400 + 3j).real
        assert share == pytest.approx(math.exp(-(distance**2) / 400), abs=0.07)
    assert field_at(direct, 480, 2).real > 0


def test_a_magnet_is_no_magnet_above_its_curie_point():
    timeline = built(
        (40, 20), rect("magnet", 5, 5, 8, 8, temperature=900), rect("magnet", 25, 5, 8, 8, temperature=500)
    )
    assert sources_of(timeline.world).field.poles[:, 0].min() > 25


def test_the_field_follows_edits_and_blasts():
    timeline = built((80, 40), rect("magnet", 30, 20, 20, 20), {"op": "blast", "tick": 5, "at": [40, 22], "radius": 12})
    whole = measure(timeline, "field", region=(30, 0, 20, 10))
    timeline.seek(60)
    assert 0 < measure(timeline, "field", region=(30, 0, 20, 10)) < 0.7 * whole
    assert measure(timeline.branch(60), "field") == measure(timeline, "field")


def test_a_world_without_a_magnet_has_no_field():
    timeline = built((20, 20), rect("iron", 0, 15, 20, 5), rect("filings", 5, 0, 5, 5), ticks=3)
    assert sources_of(timeline.world) is None
    assert measure(timeline, "field") == 0


@pytest.mark.parametrize(("kelvin", "acts"), [(500, True), (900, False)])
def test_a_material_s_own_temperature_counts_toward_its_curie_point(kelvin, acts):
    timeline = built((40, 20), rect("magnet", 5, 5, 8, 8), materials={"magnet": {"temperature": kelvin}}, heat="off")
    assert (measure(timeline, "field") > 0) == acts
