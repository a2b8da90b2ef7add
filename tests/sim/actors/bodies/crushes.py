"""Small closed worlds, in which bodies and solids start on cell centres, on corners and on each other."""

import random

import numpy as np

from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes
from tests.worlds import rect, scene

_STATIC = ("stone", "wood", "iron", "glass", "rubber", "jelly")
_SPRITES = (["#"], ["######"] * 4, ["#....#", "######"], ["###", "#.#", "###"], ["#.........", ".#########"])


def crush(seed, families=("collider", "debris", "coupling", "stiffness", "fracture")):
    """Nothing in it reacts or is erased, so its volume is constant. It has a random version of each of `families`."""
    dice = random.Random(seed)
    width, height = (dice.choice([1, 2, 3, 6, 12, 24]) for _ in range(2))
    spots = [[dice.randint(0, 2 * width) / 2, dice.randint(0, 2 * height) / 2] for _ in range(2)]

    def patch(material):
        x, y = dice.randrange(width), dice.randrange(height)
        return rect(material, x, y, dice.randint(1, width - x), dice.choice([1, 2, height - y]))

    def velocity():
        return [dice.choice([0, 0, 0, 60, -600, 6000, -6000]) for _ in range(2)]

    edits = [patch(dice.choice(["sand", "water", "stone"])) for _ in range(dice.randint(0, 2))]
    for _ in range(dice.randint(0, 2)):
        shape = patch(dice.choice(_STATIC))
        place = {"at": shape["at"], "size": shape["size"]}
        edits += [shape, {"op": "solid", **place, "pinned": dice.random() < 0.5, "velocity": velocity()}]
        spots.append([side + 0.5 for side in shape["at"]])
    for nth in range(dice.randint(1, 4)):
        form = dice.choice(
            [
                {"shape": "ball", "radius": dice.choice([0.5, 1, 3, 8])},
                {"shape": "box", "size": [dice.choice([0.5, 1, 8, 20]), dice.choice([1, 2, 8])]},
                {"shape": "sprite", "rows": dice.choice(_SPRITES)},
            ]
        )
        motion = {"velocity": velocity(), "angle": dice.choice([0, 0, 2.7]), "spin": dice.choice([0, 0, -27, 600])}
        edits.append(
            {"op": "body", "name": str(nth), "at": dice.choice(spots), "material": dice.choice(_STATIC)} | form | motion
        )
    if dice.random() < 0.3:
        edits.append({"op": "hold", "body": "0", "at": dice.choice([*spots, [-40, 90]])})
    if dice.random() < 0.3:
        edits.append({"op": "move", "tick": 3, "body": "0", "at": dice.choice(spots)})
    versions = {name: dice.choice(FAMILIES[name].versions).id for name in families}
    return scene((width, height), *edits, gravity=dice.choice(["down", "down", "none", 20_000]), heat="off", **versions)


def fault_in(scene, ticks):
    """What is first lost or is no longer a number, or None."""
    timeline = scene.open(threads=1)
    world = timeline.world
    volume, count = sum(volumes(world).values()), len(world.bodies.all())
    for _ in range(ticks):
        timeline.step()
        states = [(body.x, body.y, body.angle, body.vx, body.vy, body.spin) for body in world.bodies.all()]
        cells = [world.solids.cells[name] for name in ("x", "y", "vx", "vy", "cos", "sin", "spin")]
        if not (np.isfinite(states).all() and np.isfinite(cells).all()):
            return f"not a number at tick {world.tick}"
        if len(states) < count:
            return f"a body is lost at tick {world.tick}"
        if (now := sum(volumes(world).values())) != volume:
            return f"{volume} cells become {now} at tick {world.tick}"
    return None
