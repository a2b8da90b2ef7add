"""Finds the sections of the manual that have all of some words."""

import re
from collections.abc import Iterable, Sequence

from app.help.pages import Section

_BEFORE, _LENGTH = 30, 110  # of an excerpt, in characters


def pattern_of(word: str) -> str:
    """A word is found at the start of another, so that `ant` finds `ants` and not `want`. Qt can read it too."""
    return rf"(?i)(?<![^\W_]){re.escape(word)}"


def search(sections: Iterable[Section], words: Sequence[str]) -> list[Section]:
    """First come those with the whole words side by side, or all in the heading.

    After that, words in a heading count most, then those in a page's title, and then how often the text has them.
    """
    patterns = [re.compile(pattern_of(word)) for word in words]
    phrase = re.compile(pattern_of("") + r"[\W_]+".join(map(re.escape, words)) + r"(?![^\W_])")

    def hits(text: str) -> int:
        return sum(bool(pattern.search(text)) for pattern in patterns)

    def rank(section: Section) -> tuple[bool, int, int, int]:
        together = len(words) > 1 and bool(phrase.search(f"{section.heading} {section.text}"))
        mentions = sum(len(each.findall(section.text)) for each in patterns)
        in_heading = hits(section.heading)
        return together or in_heading == len(words), in_heading, hits(section.page), mentions

    found = (each for each in sections if hits(f"{each.page} {each.heading} {each.text}") == len(patterns))
    return sorted(found, key=rank, reverse=True)


def excerpt(text: str, words: Sequence[str]) -> str:
    """The text round the first of the words that it has."""
    at = next((found.start() for word in words if (found := re.search(pattern_of(word), text))), 0)
    start = text.rfind(" ", 0, max(at - _BEFORE, 0)) + 1
    return "…" * (start > 0) + text[start : start + _LENGTH] + "…" * (len(text) > start + _LENGTH)
