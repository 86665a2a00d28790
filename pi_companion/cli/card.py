"""`pi-companion card`: prepare a Raspberry Pi's card, so that it installs or upgrades the companion."""

import argparse
from pathlib import Path

from pi_companion.card.boot_partition import NOTE, BootPartition
from pi_companion.card.order import Order
from pi_companion.card.preparing import address_of, prepare
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.store.files import default_home
from pi_companion.store.settings_file import load_settings
from pi_companion.web.languages import translations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="the card's drive, which is called bootfs")
    add("--language", help="such as en or de (default: the one in this computer's settings)")


def run(arguments: argparse.Namespace) -> int:
    card, home = BootPartition.at(arguments.folder), default_home()
    book = load_phrasebook((arguments.language or load_settings(home).language).strip().lower())
    order = Order(language=book.language)
    prepare(card, order, translations(book.language), home)
    print("The card is prepared. Eject it, put it in the Pi, and plug the Pi in. It says when it is ready.")
    if not card.has_wifi:
        print("Imager put no Wi-Fi on this card, so join the Pi to your router with a network cable.")
    print(f"Then open {address_of(card)} on a phone, go on past the warning, and type {order.code}.")
    print(f"If nothing happens in half an hour, read {NOTE} on the card.")
    return 0
