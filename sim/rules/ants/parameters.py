"""The numbers that tune ants."""

from sim.model.version import Parameter

SPEED = Parameter(name="speed", about="How fast an ant walks.", default=36.0, minimum=1, maximum=60, unit="cells/s")
HALF_LIFE = Parameter(
    name="half_life",
    about="The time in which half of a pheromone evaporates.",
    default=20.0,
    minimum=0.1,
    maximum=600,
    unit="s",
)
SPREAD = Parameter(
    name="spread",
    about="The share of a pheromone's strength that reaches the next cell of air.",
    default=0.4,
    minimum=0,
    maximum=0.9,
)
SCOUTS = Parameter(
    name="scouts",
    about="The share of its time for which an ant with empty jaws ignores trails, and explores.",
    default=0.15,
    minimum=0,
    maximum=1,
)
STRENGTH = Parameter(
    name="strength",
    about="The hardness of the hardest grain that one ant lifts. Dirt's is 0.2, gravel's 0.3 and stone's 1.",
    default=0.25,
    minimum=0,
    maximum=10,
)
DIGGERS = Parameter(
    name="diggers",
    about="The share of ants that dig by choice. The others forage. An idle ant tries the other trade.",
    default=0.75,
    minimum=0,
    maximum=1,
)
BRANCHING = Parameter(
    name="branching",
    about="How readily a digger starts a side tunnel. At 0, a nest is one shaft.",
    default=1.0,
    minimum=0,
    maximum=10,
)
TEAM = Parameter(name="team", about="The most ants that pull at one cell.", default=6, minimum=1, maximum=100)

FORAGING = (SPEED, HALF_LIFE, SPREAD, SCOUTS)
DIGGING = (*FORAGING, STRENGTH, DIGGERS, BRANCHING)
