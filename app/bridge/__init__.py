"""The window's connection to the worker thread and to the tools."""
