"""The page in a real browser, over the real companion. The test winds the clock, so nothing races it."""

import re
from contextlib import closing, contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from pi_companion.companion.remote import ChangeSeat, ChangeSettings, NewGame, Place
from pi_companion.companion.stepped import stepped_companion
from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.protocols import SAMPLE_RATE
from pi_companion.shelf.library import Shelf
from pi_companion.speech.fakes import SilentVoice
from pi_companion.virtual.errands import errands
from pi_companion.virtual.family import Family
from pi_companion.virtual.routes import routes
from pi_companion.virtual.table import VirtualTable
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.server import serve
from tests.browser import LISTEN, TAP_TIMES, launch_chromium

expect.set_options(timeout=30_000)


class Sitting:
    """Somebody at the page."""

    def __init__(self, page, table, speaker, voice, rig, clock):
        self.page, self.table, self.speaker, self.voice = page, table, speaker, voice
        self._rig, self._clock = rig, clock

    @property
    def view(self):
        return self._rig.companion.view()

    @property
    def now(self):
        return self._clock.now()

    def change_settings(self, **changes):
        self.ask(ChangeSettings(changes))

    def ask(self, request):
        self._rig.companion.send(request)
        self.let_pass(0.5)

    def let_pass(self, seconds):
        for _ in range(round(seconds * 10)):
            self._clock.advance(0.1)
            self._rig.sight.look()
            self._rig.companion.step()

    @contextmanager
    def doing(self, seconds=1.0):
        with self.page.expect_response("**/table/act") as reply:
            yield
        assert reply.value.ok
        self.let_pass(seconds)

    def thing(self, name):
        return self.page.locator(f'.thing[data-name="{name}"]')

    def place_of(self, name):
        return next(thing.place for thing in self.table.scene().things if thing.name == name)

    def click(self, locator, seconds=1.0):
        with self.doing(seconds):
            locator.click()

    def press(self, button, seconds=0.1):
        self.page.locator(f'[data-button="{button}"]').hover()
        with self.doing(seconds):
            self.page.mouse.down()
        with self.doing(0.5):
            self.page.mouse.up()

    def drag(self, name, onto):
        self.thing(name).hover()
        self.page.mouse.down()
        box = self.page.locator(onto).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
        with self.doing(1.5):  # The hand must leave before the piece can be read.
            self.page.mouse.up()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as chromium:
        yield chromium


@pytest.fixture
def sitting(browser, home):
    clock, shelf, voice = ManualClock(), Shelf(home), SilentVoice()
    table, speaker = VirtualTable(clock, seed=4, shelf=shelf), PageSpeaker(clock, lambda: None)
    with stepped_companion(clock, table.camera, table.pins, shelf, voice=voice) as rig, closing(speaker):
        rig.companion.greet()
        extra = routes(table, speaker, rig.companion)
        server = serve(
            rig.companion, shelf, Pairing(home, clock), home, public=False, port=0, extra_routes=extra
        )
        with closing(server), closing(browser.new_page(reduced_motion="reduce")) as page:
            errors = []
            page.on("pageerror", lambda error: errors.append(error.message))
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.add_init_script(LISTEN + TAP_TIMES)
            page.goto(f"{server.url}/table")
            sitting = Sitting(page, table, speaker, voice, rig, clock)
            sitting.let_pass(4)
            expect(page.locator("#players li")).to_have_count(2)
            yield sitting
            assert errors == []


def turn_a_tree_and_answer(sitting):
    sitting.click(sitting.thing("tree-2"), seconds=0)
    expect(sitting.thing("tree-2")).to_have_class("thing open")
    picture = sitting.thing("tree-2").get_attribute("aria-label").split()[-1]
    sitting.press({"gruffalo": "left", "animals": "right"}.get(picture, "middle"))


def last_swap_asked_for(view):
    return max((said.number for said in view.said if said.phrase.endswith(".swap-trees")), default=0)


def swap_trees_as_asked(sitting):
    expect(sitting.page.locator("#cue")).to_contain_text("Swap two trees")
    sitting.drag("tree-2", onto='.thing[data-name="tree-0"]')
    expect(sitting.page.locator("#cue")).not_to_contain_text("Swap")


def test_the_camera_is_roughened_from_the_page(sitting):
    sitting.page.get_by_role("button", name="Camera").click()
    sitting.click(sitting.page.get_by_label("The lamp flickers"), seconds=0.1)
    sitting.click(sitting.page.get_by_label("The arm sways"), seconds=0.1)
    assert sitting.table.camera_faults == ("flicker", "sway")
    sitting.table.roughen(["focus"])
    expect(sitting.page.get_by_label("The focus hunts")).to_be_checked()
    expect(sitting.page.get_by_label("The arm sways")).not_to_be_checked()


@pytest.mark.thorough
def test_a_whole_game_by_mouse(sitting):
    page, done, swapped = sitting.page, set(), 0
    expect(page.locator('[data-button="go"]')).to_have_css("--level", "1")
    sitting.press("go")
    for _ in range(200):
        view = sitting.view
        if view.scene != "game":
            break
        done.add(view.asking)
        if view.moves_due:
            ((piece, space),) = view.moves_due.items()
            sitting.drag(piece, onto=f'.target[aria-label$="space {space}"]')
        elif (swap := last_swap_asked_for(view)) > swapped:
            swap_trees_as_asked(sitting)
            swapped = swap
        elif view.asking == "choice":
            turn_a_tree_and_answer(sitting)
        else:
            sitting.click(page.locator("#mat"), seconds=2.5)
    winner = sitting.view.state["winner"]
    assert {"throw", "move", "choice"} <= done and swapped
    assert sitting.place_of(winner) == sitting.view.seen[winner] == 30
    expect(page.locator(f'#players [data-name="{winner}"]')).to_contain_text("the winner!")
    expect(page.locator("#captions li").last).to_have_text(sitting.view.said[-1].text)
    expect(page.locator(".prize")).to_have_attribute("src", "/table/prize.png?deep-dark-wood")
    sitting.press("left")
    sitting.let_pass(2)
    expect(page.locator("#cue")).to_contain_text("Set out again")
    expect(page.locator("#players")).not_to_contain_text("the winner!")


def test_a_turn_by_keyboard(sitting):
    keyboard = sitting.page.keyboard
    with sitting.doing(0.1):
        keyboard.down("g")
    with sitting.doing():
        keyboard.up("g")
    with sitting.doing(2.5):
        keyboard.press("t")
    thrown = sitting.table.scene().tosses[0].value
    expect(sitting.page.get_by_role("img", name=f"The die shows {thrown}")).to_be_visible()
    assert sitting.view.moves_due == {"red": thrown}
    sitting.thing("red").focus()
    for _ in range(thrown):
        keyboard.press("ArrowRight")
    expect(sitting.thing("red")).to_have_attribute("aria-label", f"Red, on space {thrown}")
    assert sitting.view.buttons["go"] == "done"
    expect(sitting.page.locator("#cue")).to_have_text("The companion is checking the move…")
    sitting.let_pass(1.5)
    assert sitting.view.seen["red"] == thrown
    sitting.press("oops")
    sitting.click(sitting.page.get_by_role("button", name="Move Red to space 0"))
    assert sitting.place_of("red") == 0
    expect(sitting.page.locator("#cue")).to_contain_text("Red: throw on the green mat, or tap")


def test_the_line_follows_the_voice_past_a_swap_of_trees_and_a_child_who_has_left(sitting):
    cue = sitting.page.locator("#cue")
    sitting.press("go")
    sitting.press("oops", seconds=1.2)
    for button in ("go", "middle", "middle", "middle", "middle", "go"):  # A four, tapped in, meets the fox.
        sitting.press(button)
    sitting.drag("red", onto=".target")
    sitting.press("middle")
    expect(cue).to_have_text(
        "Swap two trees: drag one on to another. Blue: tap the green mat to throw the die."
    )
    sitting.press("go")
    expect(cue).to_have_text("Blue: tap the green mat to throw the die.")
    sitting.ask(ChangeSeat("red", "leave"))
    sitting.drag("red", onto="#mat")
    expect(sitting.thing("red")).to_have_attribute("aria-label", "Red, beside the board")
    expect(cue).to_have_text("Blue: tap the green mat to throw the die.")


def test_a_board_that_was_taught_from_this_table_is_played_on_it(sitting, home):
    wood = Shelf(home).get("deep-dark-wood")
    sitting.ask(NewGame(Shelf(home).add("Ours", wood.calibration(), wood.board_text).key, ("red", "blue")))
    sitting.click(sitting.page.locator("#mat"), seconds=2.5)
    expect(sitting.page.locator("#cue")).to_contain_text("Drag Red to the ring")


def test_a_grown_up_gives_up_a_game_by_mouse_and_has_it_back_on_their_page(sitting):
    page, numbers = sitting.page, {"three": 3, "four": 4, "five": 5}
    sitting.press("go")
    sitting.click(page.locator("#mat"), seconds=2.5)
    before = sitting.view.state
    sitting.ask(NewGame("deep-dark-wood", ("blue", "red")))
    sitting.press("oops", seconds=1.2)
    while sitting.view.said[-1].phrase != "menu.new-game":
        sitting.press("right")
    sitting.press("go")
    expect(page.locator("#cue")).to_contain_text("tap the dark buttons")
    while sitting.view.asking == "taps":
        call = sitting.view.said[-1]
        for _ in range(numbers[call.text.split()[-2]]):
            sitting.press(call.phrase.rpartition("-")[2])
    assert sitting.view.scene == "players"
    page.goto(page.url.replace("/table", "/#new-game"))
    with page.expect_response("**/api/go-back"):
        page.get_by_role("button", name=re.compile("Deep Dark Wood .*Red is ")).click()
    sitting.let_pass(0.2)
    assert (sitting.view.scene, sitting.view.state) == ("game", before)


def test_another_board_and_other_players_are_seen_by_the_companion(sitting):
    sitting.click(sitting.page.get_by_role("button", name="Witch's Castle"), seconds=5)
    expect(sitting.thing("sword")).to_be_visible()
    sitting.drag("green", onto='.thing[data-name="red"]')
    sitting.drag("red", onto="#mat")
    sitting.let_pass(2)
    assert (sitting.view.table, sitting.view.players) == ("witchs-castle", ("blue", "green"))
    sitting.press("go")
    expect(sitting.page.locator("#players small")).to_have_text(["human", "human"])
    sitting.table.put("blue", sitting.place_of("sword"))
    expect(sitting.thing("sword")).to_contain_class("edged-aside")
    for name in ("blue", "sword"):
        sitting.thing(name).hover()  # This fails for one whose middle is covered.
    sitting.press("oops", seconds=1.2)
    assert sitting.view.scene == "menu"


def test_a_board_that_joins_the_shelf_is_offered_and_both_its_dice_are_shown(sitting, home):
    Shelf(home).add_drawn('game = "race"\nname = "<i>Mine</i>"\nlength = 20\ndice = 2')
    sitting.let_pass(3)  # Well past the wait between two looks at the shelf.
    sitting.click(sitting.page.get_by_role("button", name="<i>Mine</i>"), seconds=0)
    sitting.click(sitting.page.locator("#mat"), seconds=1.5)
    for canvas, toss in enumerate(sitting.table.scene().tosses):
        die = sitting.page.locator(".die").nth(canvas)
        expect(die).to_have_attribute("aria-label", f"The die shows {toss.face}")
    assert canvas == 1


def test_other_ways_of_throwing_are_explained_and_the_page_follows_the_language(sitting):
    cue = sitting.page.locator("#cue")
    sitting.change_settings(throwing="tap")
    sitting.press("go")
    expect(cue).to_contain_text("then tap it in")
    sitting.press("middle")
    sitting.press("middle")
    expect(sitting.page.locator('[data-strip="middle"] img')).to_have_attribute("src", "/api/phone/faces/2")
    sitting.change_settings(throwing="companion", language="de")
    expect(cue).to_have_text("Rot: Drück LOS, dann würfelt der Begleiter für dich.")
    expect(sitting.page.locator("#rules")).to_contain_text("Ruh dich aus und setz einmal aus.")


def test_a_game_picked_on_the_panel_gets_its_board_out(sitting):
    sitting.press("right")
    expect(sitting.page.get_by_role("button", name="Witch's Castle", pressed=True)).to_be_visible()
    assert sitting.view.table == sitting.table.scene().board_key == "witchs-castle"


def test_the_page_plays_samples_and_speaks_only_when_the_computer_cannot(sitting):
    page = sitting.page
    page.get_by_role("button", name="Turn sound on").click()
    expect(page.get_by_role("button", name="Mute")).to_be_visible()
    sitting.press("go")
    sitting.speaker.play(np.zeros(SAMPLE_RATE // 2, np.int16))
    page.wait_for_function("() => heard.length > 0")
    expect(page.locator("#captions li").last).to_have_text(sitting.view.said[-1].text)
    assert page.evaluate("heard") == ["0.5"]
    sitting.voice.fault = "There is no speech engine."
    sitting.press("go")
    page.wait_for_function("(last) => heard.at(-1) === last", arg=sitting.view.said[-1].text)


def test_a_newcomer_on_a_phone_has_it_all_on_one_screen_and_gets_a_rival(sitting):
    page = sitting.page
    for width, height in [(844, 390), (390, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in page.locator("[data-button], #tabletop, #cue, #players").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert round(sitting.thing("red").bounding_box()["width"]) >= 24
    page.get_by_role("button", name="Help").click()
    expect(page.locator("#rules")).to_contain_text("miss your next turn")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#cue")).to_contain_text("Alone? Drag Blue off the board")
    sitting.drag("blue", onto="#mat")
    sitting.let_pass(2)
    expect(page.locator("#cue")).to_contain_text("offer to play too")
    sitting.press("go")
    sitting.press("right")
    sitting.drag(sitting.view.robot, onto='.thing[data-name="red"]')
    assert (sitting.view.scene, sitting.place_of(sitting.view.robot)) == ("game", 0)


def test_setting_out_again_in_mid_game_asks_first_and_then_begins_anew(sitting):
    page = sitting.page
    sitting.press("go")
    sitting.table.put("red", 3)
    expect(page.locator('#players [aria-current="true"]')).to_have_count(1)
    page.get_by_role("button", name="Set out again").click()
    page.get_by_role("button", name="Keep playing").click()
    assert (sitting.view.scene, sitting.place_of("red")) == ("game", 3)
    page.get_by_role("button", name="Set out again").click()
    sitting.click(page.get_by_role("button", name="Start a new game"), seconds=3)
    assert (sitting.view.scene, sitting.place_of("red")) == ("players", 0)


def throw_until(sitting, is_wanted):
    """Play on, behind the page's back, until the view is one that is wanted."""
    family = Family(sitting.table, sitting.view.players, seed=1)
    for _ in range(1500):
        if is_wanted(sitting.view):
            return
        family.act(sitting.view, sitting.now)
        sitting.let_pass(0.1)
    raise AssertionError(f"It never came to that: {sitting.view.state}")


def test_any_fruit_of_the_right_colour_is_dragged_to_the_basket_and_a_choice_is_a_tap(sitting):
    page = sitting.page
    sitting.table.lay_board("harvest")
    sitting.ask(NewGame("harvest", ("red", "blue")))
    throw_until(sitting, lambda view: set(view.moves_due) - {"raven"})
    (errand,) = errands(sitting.view, sitting.table.scene())
    expect(page.locator(".thing.awaited")).to_have_count(4)
    sitting.drag(errand.things[-1], onto=".target")
    assert sitting.place_of(errand.things[-1]) == errand.place

    throw_until(sitting, lambda view: view.choices)
    errand = errands(sitting.view, sitting.table.scene())[-1]
    expect(page.locator("#cue")).to_contain_text("You choose")
    sitting.click(sitting.thing(errand.things[0]), seconds=0)
    assert sitting.place_of(errand.things[0]) == errand.place
    expect(page.locator(".thing.awaited")).to_have_count(0)


def test_of_two_pieces_that_may_move_the_one_whose_ring_is_tapped_is_seen_to_be_the_answer(sitting):
    sitting.table.lay_board("ludo")
    sitting.table.put("red", 1)
    sitting.table.put("red#4", 20)
    sitting.ask(NewGame("ludo", ("red", "blue")))
    sitting.ask(Place("red", 1))
    sitting.ask(Place("red#2", 20))
    throw_until(sitting, lambda view: view.choices)
    end = max(choice.end for choice in sitting.view.choices)
    sitting.click(sitting.page.get_by_role("button", name=f"Move Red to space {end + 1}"), seconds=2)
    assert sitting.place_of("red#4") == sitting.view.pieces["red#2"] == end
