"""One scene run under two sets of choices, A and B."""
