"""Questions about a world, none of which changes it: measures, queries and differences."""
