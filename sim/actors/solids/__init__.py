"""Deformable solids: cells that have left the grid, each bonded to the neighbours that it had there."""
