"""Small pieces of English, for messages."""


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 cell" or "2,000 cells"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
