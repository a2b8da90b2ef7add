"""Turns an error in a rule file into one line that says where it is."""

import dis
import re
import traceback
from pathlib import Path
from types import CodeType

from scenes.rulefiles.copies import RuleFile
from sim.base.errors import InputError
from sim.jit.errors import NumbaError, UnsupportedBytecodeError

_LONGEST_CAUSE = 300
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_PREAMBLE = re.compile(r"^\s*(Failed in \w+ mode pipeline.*|During: .*)?$")
_SPELT_OUT = re.compile(r"\b(Grid|Sweep|Span|Record)(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))")
_UNDEFINED = re.compile(r"NameError: name '(\w+)' is not defined")
_MISSING = re.compile(r"\bunknown (\w+ version|parameter) '")


def explain(error: BaseException, file: RuleFile) -> InputError:
    """Any error that running or compiling a file's code has raised."""
    line = _line(error, file)
    return InputError(_cause(error, file), f"line {line}" if line else "", str(file.path))


def with_hint(message: str) -> str:
    """An error's text, with the way out if it may be about a rule file that is not loaded."""
    if not _MISSING.search(message):
        return message
    return f"{message}{'' if message.endswith('?') else '.'} If it is your own, load its file with --rules"


def _line(error: BaseException, file: RuleFile) -> int | None:
    """The innermost line of the file that the error passed through. Numba gives it only in its message."""
    if isinstance(error, SyntaxError) and Path(error.filename or "").stem == file.name:
        return error.lineno
    if isinstance(error, NumbaError) and (line := _line_of_undefined_name(str(error), file)):
        return line
    if named := re.search(rf'{file.name}\.py(?:", line | \(|:)(\d+)', _COLOURS.sub("", str(error))):
        return int(named[1])
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame.lineno for frame in frames if Path(frame.filename).stem == file.name), None)


def _line_of_undefined_name(message: str, file: RuleFile) -> int | None:
    """Numba does not say where such a name is. Another function may have a local one that is spelt the same."""
    if not (undefined := _UNDEFINED.search(message)):
        return None
    pending, lines = [compile(file.source, file.path, "exec")], []
    for code in pending:
        pending += [each for each in code.co_consts if isinstance(each, CodeType)]
        uses = (
            each for each in dis.get_instructions(code) if (each.opname, each.argval) == ("LOAD_GLOBAL", undefined[1])
        )
        lines += [use.positions.lineno for use in uses if use.positions and use.positions.lineno]
    return min(lines, default=None)


def _cause(error: BaseException, file: RuleFile) -> str:
    if isinstance(error, InputError):
        return error.cause
    if isinstance(error, NumbaError | UnsupportedBytecodeError):
        text = f"Numba cannot compile this: {_gist(str(error))}"
    else:
        text = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
    text = " ".join(text.replace(f"{file.module}.", "").split()).removesuffix(":")
    return text if len(text) <= _LONGEST_CAUSE else f"{text[:_LONGEST_CAUSE]}..."


def _gist(message: str) -> str:
    """The first sentence of Numba's pages, without the fields of each record that it names."""
    lines = [line for line in _COLOURS.sub("", message).splitlines() if not _PREAMBLE.match(line)]
    if call := next((line for line in lines if line.lstrip().startswith(">>>")), None):
        lines = [f"nothing matches {call.strip('> ')}"]
    return _SPELT_OUT.sub(r"\1", lines[0]) if lines else ""
