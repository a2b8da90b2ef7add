"""Functions of a `Session`, which the window runs on the worker with `Worker.send`."""
