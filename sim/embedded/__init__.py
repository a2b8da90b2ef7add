"""The engine as a game embeds it: compiled entries that run a level with no Python and no actors."""
