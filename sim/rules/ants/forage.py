"""Ants walk between home and food on two pheromones, and move nothing else."""

from sim.model.version import Version
from sim.rules.ants.parameters import FORAGING
from sim.rules.ants.step import FORAGING_LAYERS, step_ants
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    step_ants(turn)


VERSION = Version(
    id="forage",
    badge="selectable",
    summary="Ants carry food home along trails of two pheromones, and come to prefer the shortest way.",
    why="It leaves the terrain as it was built, so a maze stays a maze.",
    flaws="Ants move no soil, so food or a home that is buried is lost to them.",
    choose_when="You are studying trails, or ants must not change the level.",
    demo="picnic",
    parameters=FORAGING,
    layers=FORAGING_LAYERS,
    run=run,
)
