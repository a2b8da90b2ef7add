"""The scene file: its keys, its reader and its writer."""
