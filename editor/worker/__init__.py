"""The worker thread, which owns the world, and turns it into frames for the window."""
