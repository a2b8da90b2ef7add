"""Damp grains that hold together are walls while powder moves."""

from sim.model.version import idle

run = idle
