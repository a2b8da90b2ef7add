"""The `siltworks` command."""

import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from difflib import get_close_matches
from pathlib import Path

from app.commands import bench, compare, edit, export, import_, laws, new_rule, progress, run, sweep, test, versions
from app.commands.console import BAD_INPUT, print_error
from app.commands.options import Parser, add_rules
from app.interrupts import INTERRUPTED
from app.system import release
from scenes.rulefiles import loader
from sim.base.errors import InputError, unknown

COMMANDS = {
    "run": run,
    "import": import_,
    "export": export,
    "test": test,
    "compare": compare,
    "sweep": sweep,
    "versions": versions,
    "new-rule": new_rule,
    "laws": laws,
    "bench": bench,
}
_SHOW_OWN_PROGRESS = (edit, sweep, bench)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except InputError as error:
        print_error(str(error))
    except MemoryError:
        print_error("there is not enough memory for this scene")
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print_error(str(error))
        # Or the last flush fails again, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        return status
    return BAD_INPUT


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else ""
    name = first if first in COMMANDS else ""
    is_word = re.fullmatch(r"[a-zA-Z][a-zA-Z_-]*", first) and not Path(first).exists()
    if is_word and not name and get_close_matches(first.casefold(), COMMANDS):
        raise unknown("command", first, COMMANDS)
    parsed = parser_of(name).parse_args(arguments[1:] if name else arguments)
    for path in parsed.rules:
        loader.load(path)
    command = COMMANDS.get(name, edit)
    with nullcontext() if command in _SHOW_OWN_PROGRESS else progress.shown():
        return command.execute(parsed)


def parser_of(name: str) -> Parser:
    """The editor's command has the empty name."""
    command = COMMANDS.get(name, edit)
    parser = Parser(prog=f"siltworks {name}".rstrip(), description=command.__doc__)
    if not name:
        listing = "\n".join(f"  {name:<10}{each.__doc__}" for name, each in COMMANDS.items())
        parser.epilog = f"commands, each with its own --help:\n{listing}"
        parser.add_argument("--version", action="version", version=f"siltworks {release()}")
    command.configure(parser)
    add_rules(parser)
    return parser
