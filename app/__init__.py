"""The command line and the Qt window."""
