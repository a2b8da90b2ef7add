"""What the pointer does. A tool turns presses and drags, in cells, into edits for the worker."""
