"""The picture of a scene that has a look: depth, light, and matter in motion."""
