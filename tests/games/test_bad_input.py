"""No level and no argument crashes the game. `FUZZ_LEVELS` sets how many hostile levels are tried."""

import ctypes as c
import math
import multiprocessing
import os
import random
from functools import cache
from itertools import product

import numpy as np
import pytest

from scenes.runtime import contents, level_file
from scenes.runtime.level import level_of
from scenes.runtime.level_file import HEADER, SECTION_HEADER, Section, encode, sealed
from sim.base.run_length import expand
from sim.cells.bounds import Ids, RowOf
from sim.embedded.state import HEAD
from sim.embedded.tick import FAMILIES, choices
from tests.games.library import Refused, Runtime, Sprite, library
from tests.worlds import built, rect

ARRAYS = {each.key: each for each in contents.arrays()}
WILD = [
    0,
    1,
    -1,
    2,
    7,
    64,
    255,
    256,
    4_096,
    65_535,
    2**31 - 1,
    -(2**31),
    2**40,
    -(2**62),
    0.5,
    1e-300,
    1e300,
    math.nan,
    math.inf,
]
LOOK = {
    "backdrop": [{"pattern": "hills", "parallax": 0.5}],
    "wall": [{"points": [[5, 30], [60, 44]], "radius": 4}],
    "foreground": [{"points": [[9, 9]], "radius": 3, "color": "#20a040"}],
    "ambient": "#8090c0",
}


@cache
def busy_level(seed):
    """Small, in mid-blast, with something in every list, under versions that the seed picks."""
    chance, warm = random.Random(seed), {"measure": "temperature.max", "min": 400}
    versions = {name: chance.choice(FAMILIES[name].versions).id for name, _ in choices()} if seed % 3 else {}
    later = [
        {"op": "stroke", "material": "oil", "points": [[3, 3], [60, 9]], "radius": 2, "brush": "spray"},
        {"op": "fill", "material": "gas", "at": [1, 1], "within": {"at": [0, 0], "size": [9, 9]}},
        {"op": "heat", "points": [[50, 40]], "radius": 4, "temperature": 2_000},
        {"op": "body", "shape": "box", "size": [4, 3], "at": [9, 9]},
        {"op": "use", "family": "powder", "version": "classic"},
        {"op": "emitter", "name": "tap", "material": "acid", "at": [30, 2]},
        {"op": "switch", "source": "tap", "ticks": 4},
        {"op": "set", "key": "sea_level", "value": 30},
        {"op": "blast", "at": [20, 38], "radius": 5},
    ]
    timeline = built(
        (72, 48),
        *(
            rect(name, 6 * nth, 22, 6, 14)
            for nth, name in enumerate(
                ["water", "sand", "lava", "wood", "gunpowder", "cement", "smoke", "ice", "fire", "oil", "brick"]
            )
        ),
        rect("stone", 0, 38, 72, 4),
        rect("dirt", 30, 5, 9, 9, moisture=0.5),
        {"op": "marker", "name": "spawn", "at": [3, 3], "properties": {"team": 1}},
        {"op": "drain", "at": [70, 46]},
        {"op": "blast", "at": [12, 25], "radius": 5, "tick": 2},
        {"op": "trigger", "when": warm, "delay": 7, "do": later, "repeat": True},
        {"op": "trigger", "when": {"measure": "flow", "max": 0}, "repeat": True},
        *(edit | {"tick": 6 + nth} for nth, edit in enumerate(later)),
        catalogue=2,
        edges={"left": "open", "top": "open"},
        ticks=5,
        **({"look": LOOK} if seed % 2 else {}),
        **versions,
    )
    return level_of(timeline.world, timeline.later).data


def sections_of(level):
    at, sections = HEADER.size, []
    while at < len(level):
        name, size, rows, packed = SECTION_HEADER.unpack_from(level, at)
        at += SECTION_HEADER.size + packed
        items = np.zeros((rows, size), np.uint8)
        assert expand(np.frombuffer(level, np.uint8, packed, at - packed), items)
        kind = ARRAYS[name + 1].dtype if name + 1 in ARRAYS else f"u{size}"
        sections.append(Section(name + 1, np.frombuffer(bytearray(items), kind)))
    return sections


def spoil(section, chance):
    """Mostly within its bounds, since only what is accepted reaches the rules."""
    items, values = section.items, ARRAYS[section.key].bounds.values if section.key in ARRAYS else None
    while items.dtype.names:
        name = chance.choice(items.dtype.names)
        items, values = items[name], values.get(name, values) if isinstance(values, dict) else values
    if values is None or isinstance(values, Ids | RowOf):
        options = [*range(-1, 63)] if values else [chance.getrandbits(32) & ~0xC0, chance.getrandbits(32), 2**32 - 1]
    else:
        low, high = max(values[0], -(2.0**62)), min(values[1], 2.0**62)
        options = [low, high, chance.uniform(low, high), *(each for each in WILD if low <= each <= high)]
    where = np.random.default_rng(chance.getrandbits(32)).random(items.shape) < chance.choice([0.02, 0.3, 1])
    with np.errstate(all="ignore"):
        items[where] = np.array(chance.choice(WILD if chance.random() < 0.05 else options), float).astype(
            np.int64 if items.dtype.kind != "f" else float
        )


def hostile_level(seed):
    chance = random.Random(seed)
    sections = sections_of(busy_level(seed % 12))
    for nth in chance.sample(range(len(sections)), chance.choice([1, 2, 4])):
        if chance.random() < 0.08:
            sections[nth] = sections[nth]._replace(
                items=sections[nth].items[: chance.randrange(len(sections[nth].items) + 1)]
            )
        else:
            spoil(sections[nth], chance)
    body = bytearray(encode(sections)[HEADER.size :])
    for _ in range(chance.choice([0] * 9 + [3])):
        body[chance.randrange(len(body))] = chance.getrandbits(8)
    return sealed(bytes(body))


def exercise(runtime):
    for nth in range(3):
        runtime.step(8)
        runtime.blast(20.0 * nth, 36.0, 4.0)
        runtime.deposit_circle("sand", 40, 9, 3)
        runtime.draw(nth)
        runtime.raycast(0.0, 0.0, 70.0, 47.0)
        runtime.checksum()
        [*runtime.chunks(), *runtime.events()]
    assert runtime.failure() is None
    runtime.saved()


def fuzz(seeds, progress):
    for seed in seeds:
        progress[0] = seed
        try:
            runtime = Runtime(hostile_level(seed))
        except Refused as refusal:
            assert str(refusal)
        else:
            exercise(runtime)
            progress[1] += 1


def test_a_hostile_level_is_refused_or_runs():
    count, context = int(os.environ.get("FUZZ_LEVELS", 1_500)), multiprocessing.get_context("fork")
    library()
    child = context.Process(target=fuzz, args=(range(count), progress := context.Array("q", 2)), daemon=True)
    child.start()
    child.join(60 + count / 4)
    assert child.exitcode == 0, f"level {progress[0]} crashed or hung"
    assert count / 4 < progress[1] < count


def refusal_of(level):
    with pytest.raises(Refused) as refusal:
        Runtime(level)
    return str(refusal.value)


def test_a_level_that_is_cut_or_damaged_anywhere_is_refused():
    level = busy_level(0)
    for at in (*range(40), *range(40, len(level), 997), len(level) - 1):
        assert ("not a Siltworks level" if at < 4 else "cut short") in refusal_of(level[:at])
        assert refusal_of(level[:at] + bytes([level[at] ^ 4]) + level[at + 1 :])
        assert refusal_of(sealed(level[HEADER.size : at]))
    assert "too long" in refusal_of(level + b"\0")


def test_a_later_format_and_a_vast_level_are_refused_by_name(monkeypatch):
    sections = sections_of(level := busy_level(0))
    head = next(each.items for each in sections if each.key == HEAD.key)
    head["width"] = head["height"] = 65_536
    assert "past the limit" in refusal_of(encode(sections))
    bomb = SECTION_HEADER.pack(HEAD.key - 1, 40, 2**32 - 1, 0)
    assert "past the limit" in refusal_of(sealed(level[HEADER.size :] + bomb))
    monkeypatch.setattr(level_file, "FORMAT", 2)
    assert "format" in refusal_of(sealed(level[HEADER.size :]))


def test_places_outside_the_world_change_nothing():
    runtime = Runtime.of(built((70, 40), rect("stone", 0, 0, 70, 40), ticks=1))
    before = runtime.ids()
    for x, y in product([-(2**31), -200, 300, 2**31 - 1], [-(2**31), 5, 2**31 - 1]):
        runtime.carve_circle(x, y, 9)
        runtime.paint_rect("air", "all", x, y, 9, 2**31 - 1)
        runtime.view(x, y, 2**31 - 1, -5)
        runtime.draw(1)
        assert (runtime.material_at(x, y), runtime.is_solid(x, y), runtime.surface(x, y)) == (None, 0, -1)
        assert runtime.volume("all", x, y, 9, 9) == 0
    for x, y in product([-1e300, -3e9, -1e9, -500.0, 1e9, 1e18, math.inf, math.nan], [5.0, 1e9, -math.inf, math.nan]):
        points = (c.c_double * 6)(x, y, x + 9, y, x, y + 9)
        sprite = Sprite(x, y, y, 2, 2, 2, 1, 1, 0, 0, b"\xff" * 4)
        runtime.blast(x, y, 9.0)
        runtime.paint_circle("air", "all", x, y, 9.0)
        runtime.paint_polygon("air", "all", points, 3)
        runtime.paint_stroke("air", "all", points, 3, 9.0)
        runtime.paint_sprite("air", "all", c.byref(sprite))
        assert not runtime.overlap(c.byref(sprite))
        assert not runtime.raycast(x, y, x, -y)
        runtime.step(1)
    for radius in (-1.0, math.nan, math.inf):
        runtime.blast(9.0, 9.0, radius)
        runtime.paint_circle("air", "all", 9.0, 9.0, radius)
    runtime.step(30)
    assert (runtime.ids() == before).all()
    assert (Runtime(runtime.saved()).ids() == before).all()
    runtime.carve_circle(2**31 - 1, 0, 2**31 - 1)
    assert not runtime.ids()[:, 1:].any()


def test_no_world_and_no_names_are_harmless():
    runtime = Runtime.of(built((8, 8)))
    assert not runtime.paint_rect(None, None, 0, 0, 8, 8)
    assert not runtime.deposit_circle("snad", 4, 4, 2)
    assert b'"snad"' in library().silt_error()
    assert runtime.deposit_circle("SAND", 4, 4, 2)
    runtime.free()
    runtime.pointer = None
    runtime.step(1)
    runtime.carve_circle(1, 1, 1)
    runtime.blast(1.0, 1.0, 1.0)
    calls = runtime.save, runtime.draw, runtime.cells, runtime.next_chunk, runtime.next_event, runtime.materials
    assert not any(call(None) for call in (*calls, runtime.markers, runtime.width, runtime.checksum, runtime.overlap))
