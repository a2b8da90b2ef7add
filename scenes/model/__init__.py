"""A scene in memory, its parts, and the ways to make or reshape one."""
