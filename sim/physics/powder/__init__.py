"""Where a grain can move, and where it can lie."""
