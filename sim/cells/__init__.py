"""The grid of cells: its layout, and the operations that rules are written in."""
