"""Blasts under way: charges, shock fronts and the matter that they have thrown."""
