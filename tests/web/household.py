"""The real companion at the virtual table, and a parent with a phone."""

import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace

from playwright.sync_api import expect

from pi_companion.companion.stepped import stepped_companion
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.table import VirtualTable
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.server import serve
from tests.browser import TAP_TIMES

PHONE = {
    "viewport": {"width": 390, "height": 760},
    "has_touch": True,
    "is_mobile": True,
    "ignore_https_errors": True,
}
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


class Household:
    """The page's Remote. Time passes only in `wait`, and each request is served as it is sent."""

    def __init__(self, clock, table, rig):
        self.clock, self.table, self._rig = clock, table, rig
        self._one_thread = threading.Lock()
        self.spaces = table.scene().layout.spaces
        self.stand()
        rig.companion.greet()

    def __getattr__(self, name):
        return getattr(self._rig.companion, name)

    def view(self):
        """With no count of steps, or the page would take the clock that stands still for a hung loop."""
        return replace(self._rig.companion.view(), steps=0)

    def send(self, request):
        with self._one_thread:
            self._rig.companion.send(request)
            self._rig.companion.step()

    def wait(self, seconds):
        for _ in range(round(10 * seconds)):
            with self._one_thread:
                self.clock.advance(0.1)
                self._rig.sight.look()
                self._rig.companion.step()

    def stand(self, **pieces):
        """Leave just these pieces on the board."""
        for piece in ("red", "blue", "green", "yellow"):
            self.table.put(piece, pieces.get(piece))
        self.wait(2)

    def throw(self):
        self.table.throw()
        self.wait(3)
        return self.table.scene().tosses[0].value


@contextmanager
def household(home, board):
    """Gives the household, and its page on loopback with pairing switched on."""
    clock, shelf = ManualClock(), Shelf(home)
    with (
        closing(VirtualTable(clock, board, seed=3)) as table,
        stepped_companion(clock, table.camera, table.pins, shelf) as rig,
    ):
        family, pairing = Household(clock, table, rig), Pairing(home, clock)
        with closing(
            serve(family, shelf, pairing, home, public=True, port=0, interface="127.0.0.1")
        ) as server:
            yield family, server.url, pairing


class Phone:
    """Finds things as a person does: by what they are called."""

    def __init__(self, browser, **options):
        self.page = browser.new_context(**PHONE | options).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.add_init_script(TAP_TIMES)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_breach)

    def close(self):
        self.page.context.close()
        assert self.errors == []

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def tap(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).last.tap()

    def double_tap(self, name, *, between):
        """The second tap lands on the same place, straight after `between()`."""
        box = self.page.get_by_role("button", name=name, exact=True).last.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*place)
        between()
        self.page.evaluate("nextTapAfter = 200")
        self.page.touchscreen.tap(*place)

    def type(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def sees(self, text):
        expect(self.page.get_by_text(text).last).to_be_visible()

    def pair(self, code):
        self.type("The six digits", code)
        self.tap("Pair")

    def on_screen(self, *points):
        """Where points of the board's photo are just now."""
        return self.page.locator(".map .picture[transform]").evaluate(
            """async (picture, points) => {
                await new Promise((laidOut) => requestAnimationFrame(() => requestAnimationFrame(laidOut)));
                picture.ownerSVGElement.scrollIntoView({block: "nearest"});
                const matrix = picture.getScreenCTM();
                const places = points.map(([x, y]) => new DOMPoint(x, y).matrixTransform(matrix));
                return places.map(({x, y}) => [x, y]);
            }""",
            [list(point) for point in points],
        )

    def tap_board(self, *points):
        for point in points:
            self.page.touchscreen.tap(*self.on_screen(point)[0])

    def drag(self, *points):
        """One finger, from the first of these points of the photo to the last."""
        touches = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(self.on_screen(*points)):
            event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            touches.send("Input.dispatchTouchEvent", event)
        # It rests before it lifts, or the browser takes the next tap as stopping a fling.
        lift = {"type": "touchEnd", "touchPoints": [], "timestamp": time.time() + 0.5}
        touches.send("Input.dispatchTouchEvent", lift)

    def begin_teaching(self, game, name):
        self.tap("Boards", "link")
        self.tap("Teach a board", "link")
        self.page.get_by_role("radio", name=game).check()
        self.type("What do you call this board?", name)
        self.tap("Next")
        expect(self.page.get_by_role("img", name="What the camera sees now")).to_be_visible()

    def mark(self, tool, *points):
        self.tap(tool, "radio")
        self.tap_board(*points)

    def show_piece(self, family, piece, space):
        self.page.get_by_role("combobox", name="Piece").select_option(piece)
        self.tap_board(family.spaces[space])
        family.table.throw()
        family.stand(**{piece: space})
        self.tap("Take the picture")
        self.sees(f"Got the {piece} piece,")

    def start_red_and_blue(self, family):
        family.stand(red=0, blue=0)
        self.tap("Red", "checkbox")
        self.tap("Blue", "checkbox")
        self.tap("Start the game")
        self.sees("Red to throw")
        family.wait(1)
