"""`kit`: make a print-and-play PDF."""

import argparse
from pathlib import Path

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.errors import UserError
from pi_companion.kit.sheets import PAPERS, make_kit
from pi_companion.rules.spelling import keyword, quoted, suggestion
from pi_companion.storage import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", required=True, help=f"{', '.join(BUNDLED)} (or race)")
    parser.add_argument("--paper", type=keyword, choices=PAPERS, default="a4", help="default: a4")
    parser.add_argument("--out", type=Path, metavar="FILE.pdf", help="default: GAME.pdf, in this folder")


def run(arguments: argparse.Namespace) -> int:
    key = _board_key(arguments.game)
    out: Path = arguments.out or Path(f"{key}.pdf")
    if out.is_dir():
        raise UserError(f"{out} is a folder. Name the file to make, such as {out / key}.pdf.")
    if out.suffix.lower() != ".pdf":
        raise UserError(f"{out}: a kit's name must end in .pdf.")
    try:
        write_atomically(out, make_kit(key, arguments.paper))
    except OSError as error:
        raise UserError(f"{out} could not be written: {error.strerror}.") from None
    print(f"Made {out}. Print it in colour, on one side, at actual size.")
    return 0


def _board_key(name: str) -> str:
    """A bundled board, by its own key or its game's."""
    keys = {alias: key for key in reversed(BUNDLED) for alias in (key, bundled_board(key).game)}
    wanted = keyword(name)
    if wanted not in keys:
        raise UserError(f"There is no kit for {quoted(name)}. {suggestion(name, keys)}")
    return keys[wanted]
