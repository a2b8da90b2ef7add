"""What a command tells its caller: its exit status, errors and warnings."""

import sys

from scenes.rulefiles.errors import with_hint

DONE, CHECK_FAILED, BAD_INPUT = range(3)


def print_error(text: str) -> None:
    sys.stderr.write(f"siltworks: {printable(with_hint(text))}\n")  # in one piece, since progress has its own thread


def warn(text: str) -> None:
    print_error(f"warning: {text}")


def printable(text: str) -> str:
    """Text from a file, with anything that a terminal would act on spelt out."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)
