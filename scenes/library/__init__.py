"""Materials and prefabs, each kept in a file of its own that any scene can use."""
