"""HTML in which all text is escaped, because only `tag` makes markup."""

from html import escape

_VOID = frozenset(("img", "meta"))


class Markup(str):
    __slots__ = ()


def tag(element: str, /, *children: str | None, **attributes: object) -> Markup:
    """An attribute's `_` is written as `-`, or left out at the end, as in `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    inner = "".join(child if isinstance(child, Markup) else escape(child) for child in children if child)
    return Markup(f"<{element}{written}>" if element in _VOID else f"<{element}{written}>{inner}</{element}>")
