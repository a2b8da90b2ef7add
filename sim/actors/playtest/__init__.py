"""The playtest's character and its grenades, as state. What they do is in `sim.rules.playtest`."""
