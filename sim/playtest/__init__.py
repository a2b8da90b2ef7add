"""A character to try a level with."""
