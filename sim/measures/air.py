"""The state of the air, for measures."""

READERS: dict = {}
