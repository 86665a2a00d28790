"""The worst that a family and its hardware can do to an evening, and the proof that it is not stuck."""

import random
from typing import get_args

from pi_companion.companion.remote import ChangeSeat, ChangeSettings, Place, Redo, Request, SeatChange
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.devices.protocols import BUTTONS
from pi_companion.store.settings import Throwing
from pi_companion.vision.sightings import DieLost
from tests.evening import Evening


def make_mischief(evening: Evening, chance: random.Random) -> None:
    """One misdeed or mishap."""
    match chance.randrange(14):
        case 0 | 1:
            evening.press(chance.choice(BUTTONS))
        case 2 | 3:
            mash(evening, chance)
        case 4:
            evening.throw(chance.choice([None, 1, 6, "2+5", "1+2+3", "red", *evening.die.throws[:6]]))
        case 5:
            evening.happen(DieLost())
        case 6 if evening.view.players:
            space = chance.choice([None, chance.randint(0, evening.view.length)])
            evening.move(chance.choice(evening.view.players), space)
        case 7:
            evening.sight.fault = None if evening.sight.fault else "unplugged"
        case 8:
            evening.pins.unplug()
            evening.parts.panel.flourish("miss")  # A dead pin is noticed when it is next written.
            evening.wait(0.3)
            evening.pins.plug_in()
            while "panel" in evening.view.faults:
                evening.wait(1)
        case 9 | 10:
            piece, change = chance.choice(LAMP_COLOURS), chance.choice(get_args(SeatChange))
            space = chance.randint(0, evening.view.length)
            requests: list[Request] = [ChangeSeat(piece, change), Place(piece, space), Redo()]
            evening.companion.send(chance.choice(requests))
            evening.wait(0.1)
        case 11:
            evening.wait(chance.choice([2, 4, 9]))
        case 12:
            evening.companion.send(ChangeSettings({"throwing": chance.choice(get_args(Throwing))}))
            evening.sight.knows_the_die = chance.random() < 0.7
            evening.wait(0.1)
        case _:
            evening.open_menu()


def mash(evening: Evening, chance: random.Random) -> None:
    """Both hands on the panel: chatter, chords and taps too quick to mean anything."""
    for _ in range(chance.randint(2, 12)):
        (evening.pins.down if chance.random() < 0.6 else evening.pins.up)(chance.choice(BUTTONS))
        evening.clock.advance(chance.choice([0.002, 0.03, 0.2]))
        evening.companion.step()
    for button in BUTTONS:
        evening.pins.up(button)
    evening.wait(0.4)


def reach_a_new_game(evening: Evening) -> None:
    """From anywhere, by buttons alone: the menu speaks, and one of its items starts a game."""
    table = evening.sight.focused.table
    evening.heard()
    evening.open_menu()
    evening.listen()
    if evening.view.scene != "menu" or not evening.heard():
        raise AssertionError(f"The menu didn't open: {evening.view}")
    if table and evening.view.pieces:
        evening.lay(table, evening.view.players)
    for _ in range(20):
        evening.listen()
        if evening.log[-1] in ("New game.", "Neues Spiel."):
            break
        evening.press("right")
    evening.press("go")
    evening.tap_as_called()
    for _ in range(20):
        buttons = evening.view.buttons
        if evening.view.scene == "game":
            return
        evening.press(next(button for button in ("go", "right", "middle") if button in buttons))
    raise AssertionError(f"No new game began: {evening.view}")
