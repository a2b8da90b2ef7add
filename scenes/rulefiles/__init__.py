"""Rule versions in the user's own Python files."""
