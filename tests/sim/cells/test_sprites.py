import cmath
import math
from collections import Counter

import numpy as np
import pytest

from sim.base.errors import InputError
from sim.cells.sprites import PlacedSprite
from sim.measures.queries import terrain_overlap
from tests.worlds import drawn, rows


def sprite(text, **pose):
    return PlacedSprite.of(np.array([[letter == "#" for letter in row] for row in rows(text)])).placed(**pose)


def shown(placed):
    return " ".join("".join(".#"[int(cell)] for cell in row) for row in placed.covers(placed.box))


def random_sprite(random):
    pixels = random.random(random.integers(1, 7, 2)) < 0.4
    flip_x, flip_y = random.random(2) < 0.5
    pose = {"at": random.uniform(2, 16, 2), "angle": random.uniform(-7, 7), "scale": random.uniform(0.6, 2.5)}
    return PlacedSprite.of(pixels).placed(**pose, flip_x=flip_x, flip_y=flip_y)


def naive_cells(placed):
    """Moves each pixel's square into the world, and collects the cells in it. Also gives the cells in the box."""
    pose, (height, width) = placed.pose, placed.pixels.shape
    y, x = np.mgrid[-12:30, -12:30]
    centres = (x + 0.5 + 2**-16) + (y + 0.5 + 2**-17) * 1j

    def square(left, top, across, down):
        points = [(left, top), (left + across, top), (left + across, top + down), (left, top + down)]
        flipped = [
            complex((u - width / 2) * (-1) ** pose.flip_x, (v - height / 2) * (-1) ** pose.flip_y) for u, v in points
        ]
        return np.array(flipped) * cmath.rect(pose.scale, pose.angle) + complex(*pose.at)

    def cells(where):
        return set(zip(x[where].tolist(), y[where].tolist(), strict=True))

    covered = set()
    for row, column in np.argwhere(placed.pixels):
        corners = square(column, row, 1, 1)
        sides = [((centres - a) / (b - a)).imag > 0 for a, b in zip(corners, np.roll(corners, 1), strict=True)]
        covered |= cells(np.sum(sides, axis=0) % 4 == 0)
    whole = square(0, 0, width, height)
    in_box = [(get(whole).min() <= get(centres)) & (get(centres) < get(whole).max()) for get in (np.real, np.imag)]
    return covered, cells(in_box[0] & in_box[1])


def naive_overlap(first, second):
    return "pixels" if first[0] & second[0] else "boxes" if first[1] & second[1] else "clear"


@pytest.mark.parametrize("at", [(0, 0), (10.5, 7), (65_000.5, 31_000.5)])
@pytest.mark.parametrize(
    ("pose", "expected"),
    [
        ({}, "#.. ###"),
        ({"flip_x": True}, "..# ###"),
        ({"flip_y": True}, "### #.."),
        ({"angle": math.pi / 2}, "## #. #."),
        ({"angle": -math.pi}, "### ..#"),
        ({"angle": math.pi / 2, "flip_x": True}, "#. #. ##"),
        ({"scale": 2}, "##.... ##.... ###### ######"),
    ],
)
def test_flips_quarter_turns_and_whole_scales_keep_every_pixel(at, pose, expected):
    assert shown(sprite("#.. ###", at=at, **pose)) == expected


def test_a_sprite_in_a_hollow_touches_only_its_box():
    cup = sprite("#...# #...# #####")
    assert [cup.overlap(sprite("#", at=(2.5, y))) for y in (-0.5, 1.5, 2.5)] == ["clear", "boxes", "pixels"]


def test_overlap_of_two_sprites_agrees_with_a_naive_reference():
    random, seen = np.random.default_rng(2), Counter()
    for _ in range(300):
        first, second = random_sprite(random), random_sprite(random)
        expected = naive_overlap(naive_cells(first), naive_cells(second))
        assert first.overlap(second) == second.overlap(first) == expected
        seen[expected] += 1
    assert min(seen[state] for state in ("clear", "boxes", "pixels")) > 10


def test_covered_cells_and_overlap_with_terrain_agree_with_a_naive_reference():
    random, seen = np.random.default_rng(3), Counter()
    letters = random.choice([*"#sw."], (14, 14), p=[0.03, 0.02, 0.2, 0.75])
    world = drawn(" ".join(map("".join, letters))).world
    solid = {(x, y) for y, x in np.argwhere(np.isin(letters, [*"#s"])).tolist()}
    for _ in range(300):
        placed = random_sprite(random)
        cells = naive_cells(placed)
        assert {(x + placed.box.x, y + placed.box.y) for y, x in np.argwhere(placed.covers(placed.box))} == cells[0]
        expected = naive_overlap(cells, (solid, solid))
        assert terrain_overlap(world, placed) == expected
        seen[expected] += 1
    assert min(seen[state] for state in ("clear", "boxes", "pixels")) > 10


def test_a_sprite_never_changes():
    pixels = np.ones((2, 2), np.bool_)
    first = PlacedSprite.of(pixels)
    pixels[:] = False
    first.placed(at=(9, 9))
    assert (first.box, shown(first)) == ((0, 0, 2, 2), "## ##")


@pytest.mark.parametrize("pose", [{"scale": 0}, {"scale": 1e6}, {"angle": math.nan}, {"at": (1,)}, {"flip": True}])
def test_a_pose_that_makes_no_sense_is_refused(pose):
    with pytest.raises(InputError, match=next(iter(pose))):
        sprite("#", **pose)
