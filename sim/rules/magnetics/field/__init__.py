"""The magnetic field of a world: its sources, and its value anywhere. What it moves is in `sim.rules.magnetics`."""
