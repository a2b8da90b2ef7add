"""Names the slip that broke some JSON. The parser says only what it expected there."""

import re
import unicodedata
from json import JSONDecodeError

from sim.base.errors import InputError

_CURLY = "“”„‟«»"
_CURLY_CAUSE = 'a curly quote; type a straight one (")'
_TRAILING_COMMA = "a trailing comma; remove it"
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_SPACE = " \t\r\n"

# Each is matched where the parser stopped, and the first that fits is the cause.
_SLIPS = {
    r"\Z": "the file ends too soon; a closing bracket is missing, or the file was cut short",
    r"//|/\*|#": 'a comment, which JSON does not allow; remove it, or move it to "about"',
    rf"[{_CURLY}\u2018-\u201b]": _CURLY_CAUSE,
    r"```": "a Markdown fence; remove that line",
    r"['`]": 'a single quote; use a double one (")',
    r"<{7}|={7}|>{7}": "the marker of a merge conflict; resolve the conflict",
    r"(?<=\d,)\d": "a decimal comma; write a point, as in 1.5",
    r"(?<=\d)[\w.]|[-+]?\.\d|\+\d": "a number in a form that JSON does not allow; write it like 12, -0.5 or 1e3",
    r"(?!true|false|null)(?i:true|false|null|none)\b(?!\s*:)": "a misspelt constant; JSON has true, false and null",
    r"[^\W\d][\w.-]*\s*[:=]": 'a key without quotes; put it in double ones (")',
    r",": "a comma too many, or a value is missing before it",
    r";": "a semicolon; items are separated by commas",
}
_COMPLAINTS = {
    "Expecting ',' delimiter": "a comma is missing before this, or the brackets do not match",
    "Expecting ':' delimiter": "a colon is missing after the key",
    "Expecting property name": 'expected a key in double quotes (")',
    "Expecting value": 'expected a value; text goes in double quotes (")',
    "Extra data": "there is more after the last closing bracket",
}
_COMPLAINTS_IN_TEXT = {
    "Unterminated string": "the text that starts here has no closing quote",
    "Invalid control character": r"a line break or tab inside text; close the quotes, or write it as \n or \t",
    "Invalid \\": r"a lone backslash; write \\, or / in a path",
}


def explain(error: JSONDecodeError) -> InputError:
    if not error.doc.strip():
        return InputError("the file is empty")
    cause, position = _diagnose(error.doc, error.pos, error.msg)
    found = JSONDecodeError(cause, error.doc, position)
    return InputError(f"broken JSON: {cause}", f"line {found.lineno}, column {found.colno}")


def _diagnose(text: str, at: int, complaint: str) -> tuple[str, int]:
    """The cause, and where it lies, which can be before the parser noticed."""
    if (quote := _curly_closing_quote(text, at + complaint.startswith("Unterminated"))) is not None:
        return _CURLY_CAUSE, quote
    if cause := _lookup(complaint, _COMPLAINTS_IN_TEXT):
        return cause, at
    if complaint.startswith("Illegal trailing comma"):  # from Python 3.13
        return _TRAILING_COMMA, at
    if text.startswith(("]", "}"), at) and (before := text[:at].rstrip(_SPACE)).endswith(","):
        return _TRAILING_COMMA, len(before) - 1
    slip = next((cause for pattern, cause in _SLIPS.items() if re.compile(pattern).match(text, at)), None)
    return slip or _stray(text[at]) or _lookup(complaint, _COMPLAINTS) or complaint.lower(), at


def _lookup(complaint: str, causes: dict[str, str]) -> str | None:
    return next((cause for start, cause in causes.items() if complaint.startswith(start)), None)


def _curly_closing_quote(text: str, at: int) -> int | None:
    """Such a quote closes nothing, so the parser reads on, and stops in or just after that string."""
    for string in _STRING.finditer(text, text.rfind("\n", 0, at) + 1):
        if string.start() >= at:
            break
        if string.end() >= at:
            curly = [found.start() for found in re.finditer(f"[{_CURLY}]", string[0])]
            return string.start() + curly[-1] if len(curly) % 2 else None
    return None


def _stray(character: str) -> str | None:
    """Names a character that cannot be seen, or that looks like a plain one."""
    if (character.isascii() and character.isprintable()) or character.isalpha():
        return None
    name = "non-breaking space" if character == "\xa0" else unicodedata.name(character, "control character").lower()
    if character.isspace():
        advice = "type an ordinary space"
    else:
        advice = "type the plain character" if character.isprintable() else "it cannot be seen, so retype this part"
    return f"a stray {name} (U+{ord(character):04X}); {advice}"
