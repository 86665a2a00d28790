"""`pi-companion play`: the main job."""

import argparse
import json
import logging
import sys
from pathlib import Path

from pi_companion.cli.play_options import PHONE, PlayOptions, add_rough_option
from pi_companion.cli.referee import comma_list
from pi_companion.devices.camera.stream_address import KEPT_STREAM, check_stream, is_stream
from pi_companion.errors import UserError
from pi_companion.shelf.library import Shelf
from pi_companion.store.files import default_home
from pi_companion.store.settings_file import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--table", type=Path, metavar="DIR", help="a taught table, as made by `calibrate`")
    add("--board", type=Path, metavar="BOARD.toml", help="the board file to play by")
    add("--players", type=comma_list, default=(), metavar="red,blue", help="the pieces, in order of play")
    add("--younger", type=comma_list, metavar="red", help="who has the younger rules")
    add("--house", type=comma_list, metavar="short", help="the house rules")
    add("--companion", metavar="PIECE", help="the piece that the companion plays itself")
    add(
        "--camera",
        metavar="SOURCE",
        help="phone, pi, a webcam's number or /dev/video path, a video file, an MJPEG or RTSP URL, "
        "or `stream` for a URL with a password, which is kept in stream.txt in the data folder",
    )
    add("--panel", choices=["phone"], help="let a phone or tablet be the child's panel and the speaker")
    add("--listen", metavar="ADDRESS", help="the one address of this computer at which phones may reach it")
    add("--presses", type=Path, metavar="FILE", help="button presses to go with a video")
    add("--from-table", action="store_true", help="start with the pieces where the camera sees them")
    add("--trace", action="store_true", help="also print each new space that a player's piece is seen on")
    add("--virtual", action="store_true", help="use the virtual table, whatever was chosen before")
    add_rough_option(parser)
    add("--port", type=int, default=8080, help="the page's port (default: 8080)")
    add("--no-browser", action="store_true", help="don't open the page in a browser")
    add("--json", action="store_true", help="print rolls, speech and the final state as JSON Lines")


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(format="pi-companion: %(message)s")
    order = PlayOptions(arguments, Shelf(default_home()))
    if order.rough and arguments.camera:
        raise UserError("--rough is for the virtual table's camera. Leave out --camera.")
    if arguments.virtual and arguments.camera == PHONE:
        raise UserError("The virtual table has a camera of its own. Leave out --virtual or --camera phone.")
    if order.listen and not order.phone_roles and (arguments.camera or arguments.virtual):
        raise UserError("--listen is for phones. Give --camera phone or --panel phone with it.")
    if arguments.camera and is_stream(arguments.camera):
        check_stream(arguments.camera)
    if _is_recording(arguments.camera):
        if order.phone_roles:
            raise UserError("A video plays with no panel. Give its presses as --presses.")
        from pi_companion.cli.play_recording import play
    elif arguments.presses:
        raise UserError("--presses goes with a video. Give one as --camera.")
    else:
        from pi_companion.cli.play_live import play

        _fetch_the_voice_if_watched()
    state = play(order)
    if arguments.json and state:
        print(json.dumps(state))
    return 0


def _fetch_the_voice_if_watched() -> None:
    """In a terminal, the game waits for the progress bar. Otherwise the voice arrives during play."""
    from pi_companion.cli.rendering_ahead import fetch_its_voice

    if sys.stderr.isatty():
        fetch_its_voice(home := default_home(), load_settings(home))


def _is_recording(source: str | None) -> bool:
    return (
        source is not None
        and source not in ("pi", "auto", PHONE, KEPT_STREAM)
        and not is_stream(source)
        and not source.isdigit()
        and not source.startswith("/dev/")
    )
