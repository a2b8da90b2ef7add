"""The text of a level that is being written."""

import numpy as np
from numpy.typing import NDArray


class Text:
    def __init__(self) -> None:
        self._bytes, self._starts = bytearray(1), {"": 0}

    def start_of(self, text: str) -> int:
        """Equal texts share one. C cannot hold a NUL."""
        if text not in self._starts:
            self._starts[text] = len(self._bytes)
            self._bytes += text.replace("\0", "\ufffd").encode(errors="replace") + b"\0"
        return self._starts[text]

    def array(self) -> NDArray[np.uint8]:
        return np.frombuffer(bytes(self._bytes), np.uint8)
