"""What a grown-up has typed or tapped is never lost unasked, on one phone or on two."""

import pytest
from playwright.sync_api import expect

from pi_companion.kit.catalog import kit_for, plain_board
from tests.web.fakes import SHORT_RACE, small_calibration

SPACES = [(3 * x, 3 * y) for x, y in kit_for(plain_board("", 24)).places]
COLOURS = {"faces": ["red", "blue"], "colours": ["red", "blue"]}


@pytest.fixture
def plan(client):
    """Starts a made-up board at the step of its marks, and gives a way to read it."""
    client.post("/api/teach/make-up")
    client.patch("/api/teach", json={"changes": {"name": "Ours", "step": "marks", "other_settings": COLOURS}})
    return lambda: client.get("/api/teach").json()["draft"]["plan"]


def marks_of(plan):
    marks = {number: spot["kind"] or spot["to"] or spot["say"] for number, spot in enumerate(plan["spots"])}
    return {number: mark for number, mark in marks.items() if mark}


def colours_of(plan, *spaces):
    pattern = plan["other_settings"]["colours"]
    return [pattern[(space - 1) % len(pattern)] for space in spaces]


def shows_marks(phone, count):
    expect(phone.page.locator("circle.marked")).to_have_count(count)


def goes_on(phone):
    """By then, all has been sent."""
    phone.tap("Next")
    expect(phone.page.get_by_role("heading", name="Your board")).to_be_visible()


def test_two_phones_mark_one_board_and_each_follows_the_other(phone, other_phone, url, plan):
    for each in (phone, other_phone):
        each.page.goto(f"{url}/#teach")
        each.sees("Choose a mark")
        each.page.context.set_offline(True)
    phone.mark("Red", SPACES[2])
    phone.mark("Swap", SPACES[5])
    other_phone.mark("Blue", SPACES[7])
    other_phone.mark("Jump", SPACES[3], SPACES[9], SPACES[12])  # The second jump is half made.
    for each in (phone, other_phone):
        each.page.context.set_offline(False)
    for each in (phone, other_phone):
        shows_marks(each, 2)

    other_phone.tap_board(SPACES[20])
    phone.tap_board(SPACES[6], SPACES[8])
    shows_marks(phone, 5)
    phone.tap("Undo")
    goes_on(phone)
    shows_marks(other_phone, 4)
    assert marks_of(plan()) == {3: 9, 5: "swap", 6: "swap", 12: 20}
    assert colours_of(plan(), 1, 2, 7, 8) == ["red", "red", "blue", "blue"]


def test_losing_the_wifi_moves_nothing_under_the_finger(phone, url, plan):
    phone.page.goto(f"{url}/#teach")
    phone.sees("Choose a mark")
    before = phone.page.locator("main").bounding_box()["y"]
    phone.page.context.set_offline(True)
    expect(phone.page.locator("#offline")).not_to_be_empty()
    assert phone.page.locator("main").bounding_box()["y"] == before


def test_undo_takes_back_a_colour_and_not_the_jump_before_it(phone, url, plan):
    phone.page.goto(f"{url}/#teach")
    phone.mark("Jump", SPACES[3], SPACES[9])
    phone.mark("Red", SPACES[2])
    phone.tap("Undo")
    goes_on(phone)
    assert (marks_of(plan()), plan()["other_settings"]) == ({3: 9}, COLOURS)


def test_a_shorter_path_asks_before_it_loses_a_mark(phone, url, plan):
    phone.page.goto(f"{url}/#teach")
    phone.mark("Jump", SPACES[2], SPACES[9])
    phone.mark("Swap", SPACES[5])
    phone.tap("Back")
    phone.type("The number of the finish", "3")
    phone.tap("Next")
    phone.sees("The marks on these spaces will be lost: 2, 5.")
    phone.tap("Cancel")
    phone.type("The number of the finish", "30")
    phone.tap("Next")
    shows_marks(phone, 2)
    assert (marks_of(plan()), len(plan()["spots"])) == ({2: 9, 5: "swap"}, 31)


def test_the_touch_that_asks_for_a_line_does_not_answer_too(phone, url, plan):
    phone.page.goto(f"{url}/#teach")
    phone.tap("Say a line", "radio")
    phone.tap_board(SPACES[1])
    cancel = phone.page.get_by_role("button", name="Cancel").bounding_box()
    phone.tap("Cancel")

    def is_under_cancel(place):
        return 0 < place[0] - cancel["x"] < cancel["width"] and 0 < place[1] - cancel["y"] < cancel["height"]

    space = next(n for n, place in enumerate(phone.on_screen(*SPACES)) if is_under_cancel(place))
    phone.tap_board(SPACES[space])
    phone.type("The companion says", "Boo!")
    phone.tap("Keep")
    goes_on(phone)
    assert marks_of(plan()) == {space: "Boo!"}


def test_opening_a_board_asks_before_a_name_and_a_die_are_lost(phone, url, shelf, client):
    shelf.add("Garden", small_calibration(), SHORT_RACE)
    phone.page.goto(f"{url}/#teach")
    phone.page.get_by_role("radio", name="A race game").check()
    dice = phone.page.get_by_label("What do you throw?")
    dice.select_option("other")
    phone.type("Its faces", "star, moon")
    dice.select_option("pair")
    dice.select_option("other")
    expect(phone.page.get_by_label("Its faces")).to_have_value("star, moon")
    phone.tap("Later")
    phone.tap("Edit: Garden")
    phone.sees("You were still working on a new board.")
    phone.tap("Cancel")
    assert client.post("/api/teach/open", json={"table": shelf.tables()[-1].key}).status_code == 409


def test_an_age_leaves_the_tick_for_a_younger_child(phone, url, remote):
    phone.page.goto(f"{url}/#family")
    phone.page.get_by_role("checkbox").tap()
    phone.sees("Saved")
    phone.type("Age", "5")
    with phone.page.expect_response("**/api/family"):
        phone.page.keyboard.press("Enter")
    child = remote.view().settings.child("red")
    assert (child.age, child.younger) == (5, True)
