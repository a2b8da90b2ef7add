"""The strips above and below the view."""
