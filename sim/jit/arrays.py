"""How to annotate a kernel's arrays. Its annotations are its one signature, so they say all that the compiler needs.

`NDArray[np.uint8]` has one dimension. An array of records is `Annotated[NDArray[Any], DTYPE]`, and one record is
`Annotated[Any, DTYPE]`.
"""

from typing import Annotated, TypeVar

import numpy as np
from numpy.typing import NDArray

_T = TypeVar("_T", bound=np.generic)

Array2D = Annotated[NDArray[_T], 2]
Array3D = Annotated[NDArray[_T], 3]
