"""Edits: the plain data that a scene's log is made of."""
