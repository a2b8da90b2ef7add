"""The air, on a coarse grid."""
