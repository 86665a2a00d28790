"""Teaching and editing a board in Chromium, at the size of a phone."""

import pytest
from playwright.sync_api import expect

from benchmarks.tracing import NEAR_ENOUGH, photographed, wobbling_trace, worst_miss
from pi_companion.boards import BUNDLED
from tests.vision.traced_boards import drawn_grid
from tests.web.fakes import small_calibration
from tests.web.household import household


def sees_step(phone, title):
    expect(phone.page.get_by_role("heading", name=title, exact=True)).to_be_visible()


@pytest.mark.thorough
def test_a_parent_traces_saves_corrects_and_plays_a_board(phone, home, shelf):
    with household(home, "snakes-and-ladders") as (family, url, pairing):
        spaces = family.spaces
        phone.page.goto(url)
        phone.pair(pairing.code("grown-up"))
        phone.begin_teaching("A race game", "Our ladders")
        assert family.view().scene == "paused"
        phone.tap("Take the picture")

        # Two touches lay out all 49 spaces, and the finger could have stayed down.
        phone.drag(*wobbling_trace(spaces[:20], seed=1)[::2], spaces[19])
        phone.sees("The path ends on 19.")
        phone.drag(*spaces[19:])
        phone.sees("The path ends on 48.")
        phone.tap("Next")

        phone.mark("Jump", spaces[20], spaces[27])
        phone.mark("Miss", spaces[15])  # It should have been 16.
        phone.tap("Next")
        phone.tap("Take the picture")
        phone.sees("The red piece can't be seen")
        phone.show_piece(family, "red", 1)
        phone.show_piece(family, "blue", 17)
        phone.tap("Next")
        family.stand(red=4, blue=13)
        for words in ("Red: space 4", "Blue: space 13", "This board can always be won"):
            phone.sees(words)
        phone.tap("Save the board")
        phone.sees("Which board?")
        taught = shelf.tables()[-1]
        assert (taught.name, taught.board.spaces) == ("Our ladders", {15: "miss", 20: "to 27"})
        assert worst_miss(taught.calibration().spaces, spaces) < NEAR_ENOUGH

        phone.start_red_and_blue(family)
        roll = family.throw()
        phone.sees(f"Moving to space {roll}")
        expect(phone.page.locator("li[aria-current=true]")).to_contain_text("Red")
        family.stand(red=roll, blue=0)
        phone.sees("Blue to throw")

        phone.tap("Boards", "link")
        phone.tap("Edit: Our ladders")
        phone.page.get_by_role("button", name="The special spaces").tap()
        phone.mark("Miss", spaces[15], spaces[16])
        phone.tap("Done")
        phone.tap("Save the changes")
        phone.tap("Play", "link")
        phone.tap("GO, lit Carry on")
        phone.sees("Blue to throw")
        assert [(table.key, table.board.spaces) for table in shelf.tables()[len(BUNDLED) :]] == [
            (taught.key, {16: "miss", 20: "to 27"})
        ]
        assert family.game_record().board == shelf.get(taught.key).board_text

        family.wait(2)
        second = family.throw()
        family.stand(red=roll, blue=second)
        phone.sees("Red to throw")
        phone.tap("Put right: Red")
        phone.page.get_by_label("Space").select_option("12")
        phone.tap("Put it there")
        phone.sees("On space 12")
        phone.tap("OOPS: undo")
        expect(phone.page.get_by_role("listitem").first).to_contain_text(f"On space {roll}")


@pytest.fixture
def begin(client, remote):
    """Starts a draft at the step of the spaces, and gives a way to read them."""

    def begin(photo=None):
        remote.look = lambda: small_calibration().reference if photo is None else photo
        client.post("/api/teach")
        client.post("/api/teach/photo")
        client.patch("/api/teach", json={"changes": {"name": "Ours", "game": "race", "step": "path"}})
        return lambda: [
            (spot["x"], spot["y"]) for spot in client.get("/api/teach").json()["draft"]["plan"]["spots"]
        ]

    return begin


def marks_are_proved(phone):
    """By then, all has been sent."""
    phone.tap("Next")
    sees_step(phone, "The special spaces")
    phone.tap("Next")
    sees_step(phone, "The pieces")


def test_a_grid_of_49_takes_five_touches_and_is_mended_by_hand(phone, url, begin):
    image, corners, middles = drawn_grid(7, 7)
    photo, points = photographed(image, [*corners, *middles], seed=0)
    stored, spaces = begin(photo), points[4:]
    phone.page.goto(f"{url}/#teach")
    phone.mark("A grid", *points[:4])
    phone.sees("The path ends on 48.")

    for gone in (3, 13):
        phone.tap_board(spaces[gone])
        phone.tap("Delete")
    phone.tap_board(spaces[3], spaces[12])
    phone.tap("Insert after")
    phone.tap_board(spaces[13])
    phone.drag(spaces[30], aside := (spaces[30][0] + 30, spaces[30][1]))
    phone.drag(spaces[24], spaces[25], spaces[26])
    phone.tap("Undo")
    marks_are_proved(phone)
    assert worst_miss(stored(), [*spaces[:30], aside, *spaces[31:]]) < 0.15


def test_back_goes_back_a_step_even_after_a_reload(phone, url, begin):
    begin()
    phone.page.goto(f"{url}/#boards")
    phone.tap("Carry on teaching", "link")
    phone.tap_board((40, 60), (80, 60), (120, 60))
    phone.tap("Next")
    phone.page.reload()
    sees_step(phone, "The special spaces")
    assert phone.page.locator(".map").bounding_box()["height"] > 400
    phone.tap("Back")
    phone.sees("The path ends on 2.")
    for title in ("The empty board", "Name, game and rules", "Boards"):
        phone.page.go_back()
        sees_step(phone, title)


def test_a_second_phone_cannot_wipe_the_first_ones_spaces(phone, other_phone, url, begin):
    stored = begin()
    for each in (phone, other_phone):
        each.page.goto(f"{url}/#teach")
        sees_step(each, "The spaces")
    other_phone.page.context.set_offline(True)
    other_phone.tap_board((200, 20))
    phone.tap_board((40, 60), (80, 60), (120, 60))
    marks_are_proved(phone)
    other_phone.page.context.set_offline(False)
    other_phone.sees("The path ends on 3.")
    marks_are_proved(other_phone)
    assert sorted(stored()) == [(40, 60), (80, 60), (120, 60), (200, 20)]


def test_a_double_tap_on_next_does_not_take_the_picture(phone, url, remote, client):
    remote.look = lambda: small_calibration().reference
    phone.page.set_viewport_size({"width": 390, "height": 480})  # So that both buttons are at the foot.
    phone.page.goto(f"{url}/#teach")
    phone.type("What do you call this board?", "Ours")
    taken = []
    phone.page.on("request", lambda request: "/teach/photo" in request.url and taken.append(request.method))
    phone.double_tap("Next", between=lambda: sees_step(phone, "The empty board"))
    phone.tap("Back")
    sees_step(phone, "Name, game and rules")
    assert (taken, client.get("/api/teach").json()["draft"]["photo"]) == ([], None)


def test_taps_made_while_the_wifi_is_down_outlast_a_reload(phone, url, begin):
    stored = begin()
    phone.page.goto(f"{url}/#teach")
    phone.tap("Zoom in")
    phone.page.context.set_offline(True)
    phone.tap_board((90, 60), (105, 60))
    phone.page.locator(".map svg").press("Enter")
    phone.page.route("**/api/teach?*", lambda route: route.abort())
    phone.sees("can't be reached")
    phone.page.context.set_offline(False)
    phone.page.reload()
    phone.page.unroute_all()
    marks_are_proved(phone)
    assert stored() == [(90, 60), (105, 60), (120, 60)]
