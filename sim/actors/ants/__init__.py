"""Ants as state. What they do is in `sim.rules.ants`."""
