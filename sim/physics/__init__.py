"""What several families share. It has no versions of its own."""
