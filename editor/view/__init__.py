"""The state of the view, without Qt. It belongs to the window's thread."""
