"""Runs worlds: the tick, the catalogue of rules, and the timeline with its keyframes."""
