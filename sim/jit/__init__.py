"""What kernels are built from: the decorators, their cache, and a few processor primitives."""
