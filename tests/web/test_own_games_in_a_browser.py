"""Making up a board, and teaching one that has its own die, in Chromium at the size of a phone."""

from dataclasses import replace

import pypdfium2
from playwright.sync_api import expect

from pi_companion.kit.catalog import kit_for, plain_board
from pi_companion.kit.sheets.pdf import make_kit
from pi_companion.vision.stills import read_table
from tests.kit.filming import THROWING_PLACES
from tests.vision.scenes import recognised
from tests.vision.test_taught_die import PIECES, table_with


def test_a_parent_makes_up_a_board_prints_it_and_changes_it(phone, url, shelf, client):
    phone.page.goto(f"{url}/#boards")
    phone.tap("Make up a board")
    phone.type("What do you call this board?", "Mia's Moon Race")
    phone.page.get_by_label("What do you throw?").select_option("other")
    phone.type("Its faces", "Star, moon,  moon moon, to 3")
    expect(phone.page.get_by_label("The spaces' colours")).to_have_value("star, moon")
    phone.tap("Next")
    phone.type("The number of the finish", "101")
    phone.tap("Next")
    phone.sees("can be at most 100")
    phone.type("The number of the finish", "12")
    phone.tap("Next")

    spaces = [(3 * x, 3 * y) for x, y in kit_for(plain_board("", 12)).places]
    phone.mark("Swap", spaces[5])
    phone.mark("Jump", spaces[2], spaces[9])
    phone.mark("Moon", spaces[1])
    phone.tap("Next")
    expect(phone.page.get_by_role("img", name="Your board, as it will be printed")).to_be_visible()
    phone.sees("This board can always be won")
    phone.tap("Save the board")
    phone.page.locator(".card", has_text="Mia's Moon Race").get_by_label("Print it to colour in").check()
    with phone.page.expect_download() as printing:
        phone.tap("A4 PDF: Mia's Moon Race")

    assert printing.value.suggested_filename == "Mia's Moon Race (A4).pdf"
    table = shelf.tables()[-1]
    assert printing.value.path().read_bytes() == make_kit(table.board, "a4", colour_in=True)
    assert (table.drawn, table.board.spaces) == (True, {2: "to 9", 5: "swap"})
    assert table.board.faces == ("star", "moon", "moon moon", "to 3")
    assert table.board.colours[:4] == ("moon", "moon", "star", "moon")
    assert (
        "Mia's Moon Race" in pypdfium2.PdfDocument(printing.value.path())[0].get_textpage().get_text_range()
    )

    client.post("/api/teach/open", json={"table": table.key})
    client.post("/api/teach/draw", json={"length": 8})
    assert client.post("/api/teach/save").json()["key"] == table.key
    shorter = shelf.get(table.key)
    assert (shorter.drawn, shorter.board.length, shorter.board.spaces) == (True, 8, {5: "swap"})


def test_a_kit_that_is_on_the_shelf_is_recognised_and_read_with_no_teaching(shelf):
    table, text = table_with("dots"), 'game = "race"\nname = "Tom"\nlength = 9\n[spaces]\n4 = "again"'
    mine = shelf.add_drawn(text)
    assert shelf.add_drawn(text).key == mine.key
    other = shelf.add_drawn(text.replace("Tom", "Mia"))
    calibrations = {each.key: shelf.get(each.key).calibration() for each in (other, mine)}
    assert recognised(table.photo(), calibrations) == mine.key
    assert read_table(table.photo(PIECES), calibrations[mine.key]).tokens.items() >= PIECES.items()


def test_a_parent_shows_each_face_of_a_colour_die(phone, url, remote, shelf, client):
    table = table_with("dots")
    remote.look = table.photo
    spots = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(table.spaces_in_view())]
    die = {"faces": ["red", "blue"], "colours": ["red", "blue"]}
    client.post("/api/teach")
    client.post("/api/teach/photo")
    plan = {"name": "Ours", "game": "race", "spots": spots, "other_settings": die, "step": "faces"}
    client.patch("/api/teach", json={"changes": plan})
    remote.look = lambda: table.photo({"red": 2})
    client.post("/api/teach/pieces", json={"piece": "red", "spot": 2})

    remote.look = table.photo
    phone.page.goto(f"{url}/#teach")
    phone.sees("with red on top")
    phone.tap("Take the picture")
    phone.sees("The die can't be seen")
    remote.look = lambda: table.photo({}, ("red", THROWING_PLACES[0], 10))
    phone.tap("Take the picture")
    phone.sees("with blue on top")
    phone.tap("Next")
    phone.sees('Show every face of the die, or none. "blue" is missing.')
    remote.look = lambda: table.photo({}, ("blue", THROWING_PLACES[1], 40))
    phone.tap("Take the picture")
    phone.sees("That is every face.")
    phone.tap("Next")
    phone.sees("Die: blue")
    phone.tap("Save the board")
    phone.sees("Which board?")

    key = shelf.tables()[-1].key
    client.post("/api/teach/open", json={"table": key})
    client.post("/api/teach/save")
    assert [face.name for face in shelf.get(key).calibration().faces] == ["red", "blue"]
    assert not shelf.with_die(key, None).calibration().faces


def test_a_printed_board_keeps_the_familys_die_until_it_is_forgotten(shelf, client):
    kits = shelf.get("rainbow-trail").calibration()
    ours = shelf.with_die("rainbow-trail", replace(kits, faces=kits.faces[:2]))
    assert (len(ours.calibration().faces), ours.edition > 0) == (2, True)
    client.delete("/api/tables/rainbow-trail/die")
    assert len(shelf.get("rainbow-trail").calibration().faces) == 6
