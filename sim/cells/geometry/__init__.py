"""Outlines and convex parts of any array of cells. This is the only user of earcut."""
