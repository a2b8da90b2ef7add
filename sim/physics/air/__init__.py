"""The air, as the families that feel it and feed it see it."""
