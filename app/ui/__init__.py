"""The theme and reusable widgets. Nothing here knows of the worker."""
