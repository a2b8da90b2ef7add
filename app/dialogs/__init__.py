"""Dialogs with more to them than one question."""
