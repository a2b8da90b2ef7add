"""The runtime that games embed: its level files, and how its libraries are built."""
