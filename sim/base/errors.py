"""The one error that bad input raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be used. It prints as `file: place: cause`, leaving out the parts that are unknown."""

    def __init__(self, cause: str, place: str = "", file: str = "") -> None:
        super().__init__(cause, place, file)
        self.cause, self.place, self.file = cause, place, file

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.cause) if part)


@contextmanager
def within(place: str = "", file: str = "") -> Iterator[None]:
    """Prefixes the place of any `InputError` raised inside, and names the file that it came from."""
    try:
        yield
    except InputError as error:
        if error.file:
            raise InputError(str(error), place, file) from None
        raise InputError(error.cause, place + error.place, file) from None


def unknown(what: str, name: object, known: Iterable[str], place: str = "") -> InputError:
    """The error for a misspelt name, which offers the nearest valid one."""
    text, names = str(name)[:80], list(known)
    if not names:
        return InputError(f"unknown {what} {text!r}; there are none", place)
    if close := get_close_matches(text.casefold(), names, n=1, cutoff=0.5):
        return InputError(f"unknown {what} {text!r}; did you mean {close[0]!r}?", place)
    if len(names) <= 12:
        return InputError(f"unknown {what} {text!r}; choose from {', '.join(names)}", place)
    nearest = get_close_matches(text.casefold(), names, n=1, cutoff=0)[0]
    return InputError(f"unknown {what} {text!r}; the nearest is {nearest!r}", place)
