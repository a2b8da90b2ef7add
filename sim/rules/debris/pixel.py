"""A piece that is cut loose becomes a body that is still made of cells.

It loses the cells that are erased, burnt or melted, and splits when they held it together. At rest, it can be written
back into the grid, turned by three shears, which map cells to cells one to one.
"""

import math

import numpy as np
from msgspec.structs import replace

from sim.actors.bodies import raster
from sim.actors.bodies.body import Body
from sim.actors.bodies.edges import confined
from sim.actors.bodies.lattice import WarmCells, cellular, made_of, unpacked, warmed
from sim.actors.bodies.naming import DEBRIS
from sim.actors.bodies.raster import Indices
from sim.actors.bodies.sprite import Patch, Sprite
from sim.actors.bodies.warmth import Warmth
from sim.base.limits import MAX_BODIES
from sim.base.units import Region
from sim.cells.grid import FIRE, STATIC
from sim.cells.labelling import label
from sim.cells.masks import Mask, cropped, with_surroundings
from sim.model.version import Parameter, Trait, Version
from sim.physics import patches
from sim.physics.burning import works_from_temperature
from sim.rules.debris import embedded
from sim.rules.debris.falling import CRUMB, crumbled, drop_islands
from sim.rules.debris.hot_cells import has_spent_cells, shed_spent_cells
from sim.world.turn import AfterEdit, Turn

RETURN_EVERY = Parameter(
    name="return_every",
    about="How often debris that is asleep on the ground becomes terrain again. At 0 it never does.",
    default=0,
    minimum=0,
    maximum=3_600,
    unit="ticks",
)

_BURN_EVERY = 3  # ticks. Each change means new shapes for the body
_WASTE_EVERY, _LONGEST_WAIT = 8, 48


def run(turn: Turn) -> None:
    world = turn.world
    if world.bodies.erasures:
        _carve(turn)
    if world.bodies.all() and not isinstance(turn, AfterEdit):
        _waste(turn)
        flames = world.cells.may_hold(FIRE) and not world.cells.asleep
        if world.tick % _BURN_EVERY == 0 and flames and not works_from_temperature(world.settings):
            _burn(turn)
        if turn[RETURN_EVERY] and (world.tick + 1) % turn[RETURN_EVERY] == 0:
            _return_to_grid(turn)
    drop_islands(turn)


VERSION = Version(
    id="pixel",
    badge="default",
    summary="A piece that is cut loose becomes a body that can be carved, burnt and split again.",
    why="Fallen terrain is still terrain, and should break like it.",
    flaws=(
        "A body is rebuilt each time that it loses cells, so many burning at once are costly. A thread of one cell"
        " holds up any overhang."
    ),
    choose_when="Everything should be destructible.",
    demo="bridge",
    parameters=(CRUMB, RETURN_EVERY),
    traits=(Trait.RESHAPES,),
    run=run,
    embedded=embedded.FALLING,
)


def _carve(turn: Turn) -> None:
    bodies, table = turn.world.bodies, turn.world.settings.materials
    losses: dict[str, tuple[Body, Sprite, Mask]] = {}
    for region, where, only in bodies.erasures:
        for whole in bodies.near(region):
            if (body := cellular(whole, turn.world.settings)) and (sprite := body.sprite):
                cells = raster.cells_over(body, sprite, region, where)
                _, _, lost = losses.setdefault(body.name, (body, sprite, np.zeros(sprite.size[::-1], np.bool_)))
                lost[cells] |= only is None or sprite.ids(table)[sprite.planes.ids[cells]] == only
    for body, sprite, lost in losses.values():
        if lost.any():
            _reshape(turn, body, sprite, lost)


def _waste(turn: Turn) -> None:
    """A larger body waits longer, since it costs more to reshape and the loss of a layer shows less."""
    for nth, whole in enumerate(turn.world.bodies.all()):
        if not whole.warmth:
            continue
        period = min(_WASTE_EVERY + math.isqrt(math.prod(whole.lattice_shape)) // 2, _LONGEST_WAIT)
        if (turn.world.tick + 7 * nth) % period == 0 and has_spent_cells(turn.world, whole):
            body = cellular(whole, turn.world.settings)
            if body and body.sprite and (lost := shed_spent_cells(turn, body, body.sprite)).any():
                _reshape(turn, body, body.sprite, lost)


def _burn(turn: Turn) -> None:
    """For fire that knows no temperature: a flammable cell at or beside a flame catches by chance, and becomes one."""
    cells, table = turn.world.cells, turn.world.settings.materials
    for whole in turn.world.bodies.all():
        flammable = any(table[name].flammability for name in made_of(whole))
        if flammable and (body := cellular(whole, turn.world.settings)) and (sprite := body.sprite):
            region = body.bounds.clipped(cells.region)
            kinds = cells.kinds(region)
            if (flames := kinds == FIRE).any():
                rows, columns = raster.cells_over(body, sprite, region, with_surroundings(flames) & (kinds <= FIRE))
                fuel = table.records[sprite.ids(table)[sprite.planes.ids[rows, columns]]]
                draws = turn.chances(len(rows))
                if (caught := draws < fuel["flammability"]).any():
                    _ignite(turn, body, sprite, (rows[caught], columns[caught]), fuel["burns_to"][caught])


def _ignite(turn: Turn, body: Body, sprite: Sprite, caught: tuple[Indices, Indices], products: Indices) -> None:
    cells = turn.world.cells
    region, (xs, ys) = body.bounds.clipped(cells.region), raster.places(body, *caught)
    ids, lost = np.zeros((region.height, region.width), np.uint8), np.zeros(sprite.size[::-1], np.bool_)
    ids[ys - region.y, xs - region.x], lost[caught] = products, True
    patches.paint(cells, region, ids > 0, ids)
    _reshape(turn, body, sprite, lost)


def _reshape(turn: Turn, body: Body, sprite: Sprite, lost: Mask) -> None:
    """Replaces a body with the parts that are left of it. The largest keeps its name."""
    bodies, whole = turn.world.bodies, sprite.patch(turn.world.settings.materials)
    labels, _ = label((whole.ids > 0) & ~lost, corners=True)
    sizes = np.bincount(labels.ravel())
    parts, warmth = [], unpacked(body)
    for nth in (np.argsort(-sizes[1:], kind="stable") + 1).tolist():
        region = cropped(where := labels == nth)
        patch = whole.only(region, where[region.slices])
        if sizes[nth] >= turn[CRUMB] or not _crumble(turn, body, region, patch, warmth[region.slices]):
            parts.append((nth, region, patch))
    if len(parts) - 1 > bodies.room:
        turn.world.notify(f"A body stays in one piece: a world holds at most {MAX_BODIES:,} bodies.")
        region = cropped(where := np.isin(labels, [nth for nth, _, _ in parts]))
        parts = [(0, region, whole.only(region, where[region.slices]))]
    if not parts:
        bodies.remove(body.name)
    fragments = []
    for rank, (_, region, patch) in enumerate(parts):
        heat = np.where(patch.ids > 0, warmth[region.slices], np.zeros((), warmth.dtype))
        fragment = _fragment(body, region, Sprite.of(patch, turn.world.settings.materials), warmed(heat))
        fragment = confined(turn.world, fragment)
        if rank:
            fragment = bodies.add(replace(fragment, name=bodies.unused_name(DEBRIS), shape="debris"))
        else:
            bodies.update(fragment)
        fragments.append(fragment)
    bodies.joints.hand_over(body, fragments)


def _crumble(turn: Turn, body: Body, region: Region, patch: Patch, warmth: WarmCells) -> bool:
    """False if there is no air for the powder."""
    rows, columns = np.nonzero(patch.ids)
    xs, ys = raster.places(body, rows + region.y, columns + region.x)
    return patches.scatter(turn.world.cells, crumbled(turn, patch), xs, ys, warmth)


def _fragment(body: Body, region: Region, sprite: Sprite, warmth: Warmth | None) -> Body:
    """A part of a body's sprite as a body, moving as it did."""
    left, top, _, _ = body.frame
    x, y = body.to_world((left + region.x + sprite.centre[0], top + region.y + sprite.centre[1]))
    vx, vy = body.velocity_at((x, y))
    return replace(body, material=sprite.chief_material, sprite=sprite, x=x, y=y, vx=vx, vy=vy, warmth=warmth)


def _return_to_grid(turn: Turn) -> None:
    """The lowest go first, so that a whole pile returns at once."""
    world = turn.world
    for body in sorted((body for body in world.bodies.all() if body.asleep), key=lambda body: -body.y):
        if body.sprite and body.shape == "debris" and not world.bodies.joints.on(body.name) and _grounded(turn, body):
            patch = body.sprite.patch(world.settings.materials)
            if patches.scatter(
                world.cells, patch, *raster.sheared_places(body, *np.nonzero(patch.ids)), unpacked(body)
            ):
                world.bodies.remove(body.name)


def _grounded(turn: Turn, body: Body) -> bool:
    cells, around = turn.world.cells, body.bounds.grown(1)
    region = around.clipped(cells.region)
    firm = np.ones((around.height, around.width), np.bool_)
    firm[region.slices_in(around)] = cells.kinds(region) == STATIC
    return bool((with_surroundings(with_surroundings(raster.covered(body, around))) & firm).any())
