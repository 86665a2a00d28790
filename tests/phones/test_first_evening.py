"""From an empty data folder to a first throw, by what is on the screen alone."""

from contextlib import closing

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.tracing import wobbling_trace
from pi_companion.boards.board_file import parse_board
from pi_companion.shelf.library import Shelf
from pi_companion.store.settings_file import load_settings
from tests.browser import launch_chromium
from tests.phones.first_evening import SHOP_BOARD, Parent, PhoneOverATable, started
from tests.phones.test_a_whole_game import scan_the_screen
from tests.web.household import Phone


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, closing(launch_chromium(playwright, "--disable-gpu")) as chromium:
        yield chromium


@pytest.fixture
def parent(browser):
    with closing(Parent(browser)) as parent:
        yield parent


def scan_the_code(parent):
    parent.answers("A phone")
    parent.sees("Waiting for the phone")
    expect(parent.page.get_by_role("button", name="Next")).to_be_disabled()
    link = scan_the_screen(parent.page.get_by_alt_text("QR code"))
    assert link.startswith("https://127.0.0.1:")
    return link


def prop_it_up(parent):
    parent.sees("The phone is sending pictures.")
    parent.tap("Next")
    parent.sees("The picture is bright and sharp.")
    parent.tap("Next")


def name_the_children(parent):
    parent.names("Red", "Tom", 6)
    parent.names("Blue", "Mia", 3)
    parent.sees("Tom, Mia")
    parent.tap("Start the game")
    parent.sees("Waiting for a throw")


def throw_the_die(parent, phone):
    read = parent.page.get_by_text("It read the throw")
    thrown = phone.throw_until(read.is_visible)
    assert read.inner_text() in {f"It read the throw: {face}. You are playing!" for face in thrown}


def pass_the_warning(browser, link):
    """Gives the cookies of a phone that has come to the camera's page."""
    with closing(Phone(browser, ignore_https_errors=False)) as phone:
        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            phone.page.goto(link)
        phone.tap("Advanced")
        phone.page.get_by_role("link", name="Proceed").tap()
        phone.sees("Start the camera")
        return phone.page.context.cookies()


def test_a_printed_board_and_then_the_next_evening(browser, parent, home, tmp_path):
    phone = PhoneOverATable(tmp_path / "elsewhere", "snakes-and-ladders")
    with started(tmp_path) as (play, address), closing(phone):
        parent.page.goto(address)
        parent.page.get_by_role("link", name="Set up a Raspberry Pi").click()
        parent.sees("Put the card in this computer")
        parent.page.go_back()
        parent.answers("None of these")
        parent.sees("Which would you like to print?")
        parent.answers("Snakes and Ladders")
        cookies = pass_the_warning(browser, link := scan_the_code(parent))
        parent.sees("The phone is past the warning.")
        phone.follow(link, cookies)
        prop_it_up(parent)
        expect(parent.page.get_by_role("button", name="A4 PDF")).to_be_visible()
        parent.sees("It can see Snakes and Ladders.")
        parent.tap("Next")
        phone.stand(red=0, blue=0)
        name_the_children(parent)
        throw_the_die(parent, phone)
        parent.tap("Done")
        players = parent.page.get_by_role("list", name="Players").get_by_role("listitem")
        expect(players).to_contain_text(["Mia", "Tom"])
        phone.close()
        play.terminate()
        assert play.wait() == 0
    children = load_settings(home).children
    assert {piece: (child.name, child.younger) for piece, child in children.items()} == {
        "blue": ("Mia", True),
        "red": ("Tom", False),
    }

    with started(tmp_path) as (_, address):
        parent.page.goto(address)
        assert "/camera#" in scan_the_screen(parent.page.get_by_alt_text("QR code"))


def test_the_gruffalo_box_is_taught_with_a_tap_for_each_picture(parent, home, tmp_path):
    shop = parse_board(SHOP_BOARD)
    one_of_each = {kind: space for space, kind in shop.spaces.items()}
    with started(tmp_path) as (_, address), closing(PhoneOverATable(tmp_path / "shop", SHOP_BOARD)) as phone:
        parent.page.goto(address)
        parent.answers("The Gruffalo game")
        phone.follow(scan_the_code(parent))
        prop_it_up(parent)
        parent.tap("Teach it now")

        parent.sees("Take the five trees and the hazelnut off")
        parent.tap("Take the picture")
        parent.drag(*wobbling_trace(phone.spaces, seed=1)[::2], phone.spaces[-1])
        parent.sees("The path ends on 20.")
        parent.tap("Next")
        for kind, picture in [
            *((creature, f"the {creature}") for creature in ("fox", "owl", "snake", "gruffalo")),
            ("step-on", "an arrow"),
            ("riverbank", "the riverbank"),
        ]:
            parent.sees(f"Tap one space that shows {picture}")
            parent.tap_board(phone.spaces[one_of_each[kind]])
        parent.sees("Has each picture its ring")
        parent.tap("Next")

        for piece in ("red", "blue"):
            asked = parent.page.get_by_text(f"Stand the {piece} piece alone").inner_text()
            phone.stand(**{piece: int(asked.partition("on space ")[2].partition(",")[0])})
            parent.tap("Take the picture")
            parent.sees(f"Got the {piece} piece")
        phone.stand(red=0, blue=0)
        parent.tap("Next")
        parent.sees("Stand the five trees back")
        parent.tap("Save the board")

        name_the_children(parent)
        throw_the_die(parent, phone)
    taught = Shelf(home).tables()[-1]
    assert (taught.name, taught.board.spaces) == ("The Gruffalo game", shop.spaces)
