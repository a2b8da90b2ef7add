"""What the `tissue` and `regrowth` families share: which cells live, where they are, and what kills them."""
