"""Rigid bodies and terrain colliders. This is the only user of pymunk."""
