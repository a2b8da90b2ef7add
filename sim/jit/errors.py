"""How Numba refuses a function that it cannot compile."""

from numba.core.errors import NumbaError, UnsupportedBytecodeError

__all__ = ["NumbaError", "UnsupportedBytecodeError"]
