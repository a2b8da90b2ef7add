"""The state of one world at one tick, and a stage's access to it."""
