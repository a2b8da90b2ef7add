"""All that is not a cell: rigid bodies, blasts, ants, deformable solids and the playtest's character."""
