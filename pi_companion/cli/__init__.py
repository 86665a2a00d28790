"""The `pi-companion` command. Each subcommand is a module with `add_arguments` and `run`.

Start at `play.py`. `assembly.py` puts a live companion together from its devices.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from pi_companion.errors import CompanionError, UserError

COMMANDS = {
    "play": "play a game, at the real table or the virtual one",
    "demo": "watch a whole game play itself on the virtual table",
    "kit": "make a print-and-play PDF",
    "calibrate": "teach a board from photos",
    "see": "say what is in some photos",
    "watch": "say what happens in a recording",
    "referee": "play by the rules alone, from the keyboard",
    "check": "prove that a board can be won, and say how long it takes",
    "voice": "fetch the voice and render the phrases",
    "card": "prepare a Raspberry Pi's card, so that it installs the companion by itself",
    "doctor": "test each part and say how to mend it",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError("{message} (see {prog} --help)", message=message, prog=self.prog)


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="pi-companion", description="A companion for children's board games.")
    if "--version" in words[:1]:
        from importlib.metadata import version  # Slow enough to delay the first word.

        parser.add_argument("--version", action="version", version=f"%(prog)s {version('pi-companion')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen command is imported, so `referee` never loads OpenCV.
        if name in words[:1]:
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(words)


def main(words: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status."""
    # NumPy's threads spin on every core when it loads, and no matrix here is large enough for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # As standard error does, for a file's name or a child's that the terminal's encoding can't spell.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(sys.argv[1:] if words is None else words)
        return int(arguments.run(arguments))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except CompanionError as error:
        print(f"pi-companion: {error} {getattr(error, 'fix', '')}".rstrip(), file=sys.stderr)
        return 2
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"pi-companion: {place}{error.strerror or error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
