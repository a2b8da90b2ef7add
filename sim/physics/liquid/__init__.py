"""The state of liquid that other families read too: whether it falls, and how fast."""
