"""`kit`: make a print-and-play PDF."""

import argparse
from pathlib import Path

from pi_companion.boards import BUNDLED
from pi_companion.cli.own_board import GAME_HELP, playable_kit
from pi_companion.errors import UserError
from pi_companion.kit.sheets.pdf import PAPERS, make_kit
from pi_companion.rules.spelling import keyword
from pi_companion.shelf.library import Shelf
from pi_companion.store.files import default_home, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", "--board", required=True, help=GAME_HELP)
    parser.add_argument("--paper", type=keyword, choices=PAPERS, default="a4", help="default: a4")
    parser.add_argument(
        "--colour-in",
        "--color-in",
        action="store_true",
        help="leave the board's scenery for a child to colour, which saves ink",
    )
    parser.add_argument("--out", type=Path, metavar="FILE.pdf", help="default: GAME.pdf, in this folder")


def run(arguments: argparse.Namespace) -> int:
    table = playable_kit(arguments.game)
    is_bundled = table.key in BUNDLED
    name = table.key if is_bundled else Path(arguments.game).stem
    out: Path = arguments.out or Path(f"{name}.pdf")
    if out.is_dir():
        raise UserError(
            "{out} is a folder. Name the file to make, such as {other_out}.pdf.",
            out=out,
            other_out=out / name,
        )
    if out.suffix.lower() != ".pdf":
        raise UserError("{out}: a kit's name must end in .pdf.", out=out)
    board = table.board if is_bundled else Shelf(default_home()).as_drawn(table.board_text).board
    try:
        write_atomically(out, make_kit(board, arguments.paper, colour_in=arguments.colour_in))
    except OSError as error:
        raise UserError("{out} could not be written: {reason}.", out=out, reason=error.strerror) from None
    print(f"Made {out}. Print it in colour, on one side, at actual size.")
    if not is_bundled:
        shelved = Shelf(default_home()).add_drawn(table.board_text)
        print(f"{shelved.name} can be won, and is on the shelf: the companion will know it with no teaching.")
    return 0
