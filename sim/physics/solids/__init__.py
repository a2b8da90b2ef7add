"""What the bending and the cracking of deformable solids share."""
