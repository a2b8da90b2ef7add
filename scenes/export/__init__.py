"""A world as files for a game engine. `exporter.export` is the way in."""
