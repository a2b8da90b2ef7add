"""The editor without its window: document, tools, camera and the worker thread."""
