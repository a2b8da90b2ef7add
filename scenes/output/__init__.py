"""What the commands print and write: summaries, traces, pictures and recordings."""
