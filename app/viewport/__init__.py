"""The view of the world: input, and two ways to put the canvas on screen."""
