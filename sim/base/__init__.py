"""What everything else rests on: errors, units, limits, validation and packing."""
