"""What stands in for the actors in a game's runtime, which has no Python: lists in the arena, and its host."""
