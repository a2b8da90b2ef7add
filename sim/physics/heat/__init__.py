"""Temperatures: how they are stored, read, set and passed between cells."""
