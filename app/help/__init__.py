"""Help in the window: the manual, the sheet of shortcuts, and the first things to try."""
