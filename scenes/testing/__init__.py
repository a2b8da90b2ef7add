"""Running scenes' checks, and trying versions against the laws."""
