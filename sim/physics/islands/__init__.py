"""Finds the pieces of terrain that a cut has set loose."""
