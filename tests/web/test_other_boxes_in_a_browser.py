"""Teaching and playing the games that are no track, in Chromium, at the size of a phone."""

from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from pi_companion.boards import bundled_board
from pi_companion.companion.remote import PressButton
from tests.vision.test_teaching_a_ring import LANE_ENDS, ROUND, WHEEL, wheel
from tests.web.household import household

LUDO, HARVEST = bundled_board("ludo"), bundled_board("harvest")


def lay(family, **places):
    """Every other piece goes to its yard."""
    for name in family.table.as_left().places:
        family.table.put(name, places.get(name))
    family.wait(2)


def panel_shows(panel, family, url, pairing):
    """The address of the picture on the square button, once that has been tapped."""
    panel.page.goto(f"{url}/panel")
    panel.pair(pairing.code("panel"))
    panel.tap("Begin, with sound")
    family.send(PressButton("middle"))
    picture = panel.page.locator("[data-button=middle] img[src*=faces]")
    expect(picture).to_have_js_property("naturalWidth", 384)
    address = picture.get_attribute("src")
    panel.page.goto("about:blank")
    return address


def test_a_parent_teaches_a_cross_with_four_taps_and_a_move_is_followed(phone, other_phone, home, shelf):
    with household(home, "ludo") as (family, url, pairing):
        lay(family)
        phone.page.goto(url)
        phone.pair(pairing.code("grown-up"))
        phone.begin_teaching("Four pieces each", "Granny's")
        phone.tap("Take the picture")
        phone.sees("Tap the middle one")
        phone.tap_board(*(family.spaces[LUDO.route(colour)[LUDO.ring]] for colour in LUDO.corners))
        phone.sees("Is there a dot on each space")
        expect(phone.page.locator(".map [data-colour=red]")).to_have_count(1 + LUDO.home)
        phone.tap("Next")
        lay(family, **{colour: LUDO.entry(colour) for colour in LUDO.corners})
        phone.tap("Take the picture")
        phone.sees("Green: 1 on the green start")
        phone.tap("Save the board")
        phone.sees("Which board?")
        taught = shelf.tables()[-1]
        assert taught.board == replace(LUDO, name="Granny's")

        lay(family, red=LUDO.entry("red"), blue=LUDO.entry("blue"))
        phone.tap("Red", "checkbox")
        phone.tap("Start the game")
        phone.sees("This game needs 2 players")
        phone.tap("Blue", "checkbox")
        phone.page.get_by_role("checkbox", name="Two pieces").check()
        phone.tap("Younger rules for Blue", "checkbox")
        phone.tap("Start the game")
        phone.sees("Red to throw")
        phone.sees("1 in the yard · 1 on the red start")
        assert family.view().rules.game.younger == {"blue"}
        family.wait(1)
        roll = family.throw()
        assert roll != 6
        phone.sees("Red to move")
        lay(family, red=roll, blue=LUDO.entry("blue"))
        phone.sees("Blue to throw")
        phone.sees(f"1 on space {roll} after the red start")

        phone.tap("Put right: Blue")
        phone.page.get_by_label("It is really").select_option(label="On the blue start")
        phone.tap("Put it there")
        phone.sees("Two pieces of one colour can't share a space.")
        phone.tap("Put right: Blue")
        phone.page.get_by_label("It is really").select_option(label="On the green start")
        phone.tap("Put it there")
        phone.sees("1 on the blue start · 1 on the green start")
        family.table.put("blue#2", LUDO.entry("green"))
        family.wait(3)
        assert family.throw() != 6
        phone.sees("Blue to choose")
        assert panel_shows(other_phone, family, url, pairing).endswith("/faces/from%201")
        phone.tap("A piece on the green start")
        phone.sees("Blue to move")

        phone.tap("Boards", "link")
        phone.tap("Edit: Granny's")
        phone.page.get_by_role("button", name="Name, game and rules").tap()
        phone.type("What do you call this board?", "Ours")
        phone.tap("Done")
        phone.tap("Save the changes")
        phone.sees("Ours is on the shelf.")
        assert list(shelf.get(taught.key).calibration().tokens) == list(LUDO.corners)


def test_another_ring_is_traced_and_its_colours_and_spaces_are_corrected(phone, url, remote, client):
    remote.look = wheel
    phone.page.goto(url)
    phone.begin_teaching("Four pieces each", "Wheel")
    phone.tap("Take the picture")
    phone.tap("Another shape", "radio")
    phone.drag(*WHEEL[:28])
    phone.sees("The ring has 28 spaces.")
    phone.tap("That is the whole ring")
    phone.tap_board(*(end for lane in LANE_ENDS for end in lane))
    expect(phone.page.get_by_label("Colour 3")).to_have_value("black")
    phone.page.get_by_label("Colour 3").select_option("red")
    phone.drag(WHEEL[5], aside := np.add(WHEEL[5], (40, 0)).tolist())
    phone.tap("Next")
    phone.sees("Stand one piece of each colour")
    with phone.page.expect_response("**/api/teach"):  # It looks for news only once all has been sent.
        pass
    plan = client.get("/api/teach").json()["draft"]["plan"]
    assert plan["other_settings"]["ring"] == ROUND.ring
    assert plan["other_settings"]["corners"] == ["black", "green", "red", "yellow"]
    assert np.hypot(plan["spots"][5]["x"] - aside[0], plan["spots"][5]["y"] - aside[1]) < 5


def land_on(family, face):
    """Throw until it shows this, before the companion has had a look."""
    for _ in range(100):
        family.table.throw()
        if family.table.scene().thrown == face:
            return family.wait(3)
        family.clock.advance(3)
    raise AssertionError(f"The die never showed {face}.")


def test_a_parent_shows_only_a_die_and_plays_and_changes_the_size(phone, other_phone, home, shelf):
    with household(home, "harvest") as (family, url, pairing):
        phone.page.goto(url)
        phone.pair(pairing.code("grown-up"))
        phone.begin_teaching("Fruit, a basket", "Our orchard")
        phone.tap("Next")
        phone.sees("Show every face of the die first.")
        for face in HARVEST.die.faces:
            phone.sees(f"with {face} on top")
            land_on(family, face)
            phone.tap("Take the picture")
        phone.sees("That is every face.")
        phone.tap("Next")
        land_on(family, "yellow")
        phone.sees("Die: yellow")
        phone.tap("Save the board")
        phone.sees("Which board?")
        taught = shelf.tables()[-1]
        assert taught.board == replace(HARVEST, name="Our orchard")

        phone.tap("Red", "checkbox")
        phone.tap("Start the game")
        phone.sees("Red to throw")
        phone.sees("6 steps from the orchard")
        family.wait(2)
        land_on(family, "basket")
        phone.sees("Red to choose")
        assert family.view().table == taught.key
        assert panel_shows(other_phone, family, url, pairing).endswith("/faces/pick%20red")
        phone.tap("Green fruit")
        phone.sees("3 on the tree · 1 in the basket")
        phone.tap("Put right: The raven")
        phone.page.get_by_label("It is really").select_option(label="In the orchard")
        phone.tap("Put it there")
        phone.sees("That would end the game")

        phone.tap("Boards", "link")
        phone.sees("Harvest · known by its die")
        phone.tap("Edit: Our orchard")
        phone.page.get_by_role("button", name="Name, game and rules").tap()
        phone.page.get_by_role("radio", name="Big Harvest").check()
        phone.tap("Done")
        phone.tap("Save the changes")
        phone.sees("Our orchard is on the shelf.")
    imported = shelf.import_file(shelf.export(taught.key))
    assert replace(imported.board, name="Big Harvest") == bundled_board("big-harvest")
    assert tuple(face.name for face in imported.calibration().faces) == HARVEST.die.faces
