"""The laws that every version obeys, tried on seeded random worlds. A law that is broken raises `LawBroken`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from scenes.format import reader, writer
from scenes.model.scene import Scene
from sim.base.units import Region
from sim.edits.settings import Use
from sim.engine import catalogue
from sim.engine.timeline import Timeline
from sim.measures.registry import MEASURES, volumes, world_hash
from sim.measures.subject import Subject

Versions = Mapping[str, str]

INERT = ("stone", "sand", "dirt", "water", "oil", "gas")
LOOSE = ("sand", "water", "gas")

_REST_TICKS = 20_000


class LawBroken(AssertionError):
    pass


def random_scene(versions: Versions, seed: int, size: tuple[int, int] = (151, 67), lively: bool = False) -> Scene:
    """Blobs and ledges. A lively one also has fire, bodies, a blast, an emitter and an open edge."""
    random = np.random.default_rng(seed)
    width, height = size

    def spot() -> list[int]:
        return [int(random.integers(width)), int(random.integers(height))]

    edits: list[dict[str, Any]] = [{"op": "stroke", "material": "stone", "points": [spot(), spot()]} for _ in range(2)]
    for material in (*INERT, *(("wood", "fire") if lively else ())) * (1 + width * height // 8_000):
        radius = int(random.integers(1, 2 + min(size) // 5))
        edits.append({"op": "circle", "material": material, "at": spot(), "radius": radius})
    if lively:
        edits += [{"op": "body", "shape": "ball", "radius": 3, "at": spot(), "velocity": [40, 0]} for _ in range(2)]
        edits.append({"op": "body", "tick": 7, "shape": "box", "size": [7, 4], "at": spot()})
        edits.append({"op": "blast", "tick": 112, "at": spot(), "radius": 9})
        edits.append({"op": "emitter", "material": "water", "at": spot(), "size": [3, 1], "until": 90})
        edits += [
            {"op": "circle", "tick": 45 * nth, "material": name, "at": spot(), "radius": 5}
            for nth, name in enumerate(("sand", "air", "water", "air"))
        ]
    return _scene(versions, seed, size, edits, edges={"right": "open"} if lively else "closed")


def nothing_is_lost(versions: Versions, seed: int) -> None:
    """Totals stay exactly constant, also while each family is toggled through its other versions and back."""
    timeline = random_scene(versions, seed).open()
    expected = volumes(timeline.world)
    chosen = timeline.world.settings.versions
    toggles = [
        Use(family=name, version=version)
        for name in versions
        for other in catalogue.FAMILIES.family(name).versions
        for version in (other.id, chosen[name])
    ]
    for toggle in (None, None, None, *toggles):
        if toggle:
            timeline.add(toggle)
        for _ in range(15):
            timeline.step()
            found = volumes(timeline.world)
            for name in expected | found:
                before, after = expected.get(name, 0), found.get(name, 0)
                _require(
                    before == after, f"{name} went from {before:.10g} to {after:.10g} cells at tick {timeline.tick}"
                )


def runs_repeat(versions: Versions, seed: int) -> None:
    """The hash is the same on any number of threads, after a rewind, and after saving and reopening."""
    scene, stop, end = random_scene(versions, seed, (531, 131), lively=True), 121 + seed % 30, 170
    straight = scene.open(threads=1)
    straight.seek(stop)
    saved = _reopened(scene.at(straight))
    straight.seek(end)
    expected = world_hash(straight.world)
    straight.seek(stop - 20)
    for what, timeline in {
        "rewinding": straight,
        "three threads": scene.open(threads=3),
        "reopening": saved.open(),
    }.items():
        timeline.seek(end)
        timeline.close()
        _require(world_hash(timeline.world) == expected, f"{what} changed the result")


def sleep_is_exact(versions: Versions, seed: int) -> None:
    """The `active` and `full` schedulers give the same hash."""
    runs = [
        random_scene({**versions, "scheduler": name}, seed, (263, 97), lively=True).open()
        for name in ("active", "full")
    ]
    for tick in range(0, 400, 50):
        for timeline in runs:
            timeline.seek(tick)
        _require(
            len({world_hash(timeline.world) for timeline in runs}) == 1, f"`active` differs from `full` by tick {tick}"
        )


def matter_comes_to_rest(versions: Versions, seed: int) -> None:
    """Undisturbed, `active` reaches 0, and waking everything then moves nothing."""
    timeline = random_scene(versions, seed).open()
    _settle(timeline)
    rested = world_hash(timeline.world)
    timeline.add(Use(family="scheduler", version="full"))
    timeline.seek(timeline.tick + 20)
    _require(
        world_hash(timeline.world) == rested and not timeline.world.active,
        "matter that had gone to sleep could still move",
    )


def walls_hold(versions: Versions, seed: int) -> None:
    """Nothing crosses a diamond of one-cell diagonal walls, outward or inward."""
    x, y, reach = 64 + seed % 7, 24, 19
    corners = [[x - reach, y], [x, y - reach], [x + reach, y], [x, y + reach], [x - reach, y]]
    wall = {"op": "stroke", "material": "stone", "points": corners}
    rows, columns = np.indices((49, 131))
    inside = abs(columns - x) + abs(rows - y) < reach
    for material in LOOSE:
        within = {"op": "circle", "material": material, "at": [x, y], "radius": 12}
        around = (
            {"op": "rect", "material": material, "at": [0, 0], "size": [131, 3]},
            {"op": "rect", "material": material, "at": [0, 45], "size": [131, 4]},
        )
        for edits, forbidden in (([within], ~inside), (around, inside)):
            timeline = _scene(versions, seed, (131, 49), [*edits, wall]).open()
            for _ in range(40):
                timeline.seek(timeline.tick + 3)
                crossed = timeline.world.cells.material[forbidden] == timeline.world.settings.materials.id_of(material)
                _require(not crossed.any(), f"{material} crossed a diagonal wall by tick {timeline.tick}")


def no_side_is_favoured(versions: Versions, seed: int) -> None:
    """A symmetric scene's centre of mass, averaged over seeds, stays within half a cell of the middle."""
    for material in LOOSE:
        edits = [{"op": "rect", "material": material, "at": [24, 6], "size": [16, 28]}]
        centres = []
        for nth in range(24):
            timeline = _scene(versions, 100 * seed + nth, (64, 40), edits).open()
            timeline.seek(60)
            centres.append(MEASURES["centre.x"].read(timeline.world, Subject(material)))
        _require(None not in centres, f"all of the {material} is gone by tick 60")
        drift = float(np.mean(np.array(centres))) - 32
        _require(abs(drift) <= 0.5, f"{material} drifts {drift:+.2f} cells")


def no_seam_shows(versions: Versions, seed: int) -> None:
    """A sheet that spans many strips and chunks leaves about as much in every column."""
    for material in LOOSE:
        sheet = {"op": "grid", "at": [0, 20], "size": [512, 48], "rows": ["m.", ".m"], "legend": {"m": material}}
        totals = np.zeros(64)
        for nth in range(3):
            timeline = _scene(versions, 100 * seed + nth, (512, 90), [sheet]).open()
            timeline.seek(150)
            totals += timeline.world.cells.amounts(Region(64, 0, 384, 90)).sum(axis=0).reshape(-1, 64).sum(axis=0)
        _require(bool(totals.any()), f"all of the {material} is gone by tick 150")
        spread = float(np.ptp(totals) / totals.mean())
        _require(spread < 0.05, f"{material} gathers by {spread:.0%} at some place in each chunk")


LAWS: dict[str, Callable[[Versions, int], None]] = {
    law.__name__.replace("_", " "): law
    for law in (
        nothing_is_lost,
        runs_repeat,
        sleep_is_exact,
        matter_comes_to_rest,
        walls_hold,
        no_side_is_favoured,
        no_seam_shows,
    )
}


def first_violation(law: str, versions: Versions, seeds: Iterable[int]) -> str | None:
    """How one of `LAWS` is first broken, or None if it holds."""
    try:
        for seed in seeds:
            LAWS[law](versions, seed)
    except LawBroken as broken:
        return str(broken)
    return None


def _scene(versions: Versions, seed: int, size: tuple[int, int], edits: Sequence[Any], edges: Any = "closed") -> Scene:
    document = {"siltworks": 1, "size": size, "seed": seed, "edges": edges, "versions": dict(versions), "edits": edits}
    return reader.from_document(document, Path(), _broken)


def _reopened(scene: Scene) -> Scene:
    return reader.from_document(writer.to_document(scene), Path(), _broken)


def _settle(timeline: Timeline) -> None:
    timeline.step()
    while timeline.world.active:
        _require(timeline.tick < _REST_TICKS, f"{timeline.world.active} cells still move after {_REST_TICKS:,} ticks")
        timeline.step()


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        _broken(otherwise)


def _broken(how: str) -> None:
    raise LawBroken(how)
