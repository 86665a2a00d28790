"""The page in Chromium, at the size of a phone."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from pi_companion.companion.remote import ChangeSeat, ChangeSettings, Spoken, TryVoice
from pi_companion.devices.protocols import SAMPLE_RATE
from pi_companion.errors import Message, to_be_worded
from pi_companion.speech.recordings import Recordings
from pi_companion.store.settings import Child
from pi_companion.web.routes import voices
from tests.audio.support import tone, wav_of, write_voice
from tests.web.fakes import SHORT_RACE, hum, small_calibration

MARKUP = "<img src=x onerror=alert(1)>李"
HURRY = """
    const [later, timeout] = [setTimeout, AbortSignal.timeout];
    window.setTimeout = (work, milliseconds) => later(work, milliseconds / 10);
    AbortSignal.timeout = (milliseconds) => timeout.call(AbortSignal, milliseconds / 4);
"""


def test_names_stay_text_and_every_screen_fits_a_small_phone(phone, url, remote, shelf):
    shelf.add(MARKUP, small_calibration(), SHORT_RACE)
    remote.showing = replace(
        remote.showing, names={"blue": MARKUP}, said=(Spoken(1, MARKUP),), faults={"camera": MARKUP}
    )
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.page.goto(f"{url}/#family")
    phone.type("Name", MARKUP)
    phone.type("Sounds like", "Lee")
    phone.tap("Younger child Gentler rules from the next game, and hops counted along", "checkbox")
    phone.sees("Saved")
    with phone.page.expect_response("**/api/say"):
        phone.page.get_by_role("button", name="Say it aloud").first.tap()
    assert TryVoice("Lee") in remote.sent
    assert remote.view().settings.child("red").name == MARKUP
    screens = {"play": MARKUP, "new-game": MARKUP, "boards": MARKUP, "aim": "Aim the camera"}
    screens |= {
        "settings": "House rules",
        "voices": f"Your turn, {MARKUP}.",
        "family": "Add a child",
        "teach": "Which game is it?",
    }
    for screen, words in screens.items():
        phone.page.goto(f"{url}/#{screen}")
        phone.sees(words)
        assert phone.page.locator("img[src=x]").count() == 0
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 320, screen


def test_a_line_is_uploaded_where_the_browser_allows_no_microphone(phone, url, home):
    phone.page.add_init_script("delete Navigator.prototype.mediaDevices")
    phone.page.goto(f"{url}/#voices")
    phone.sees("Browsers allow no microphone here.")
    phone.type("Find a line", "zoe")
    phone.sees("1 line")
    for data, outcome in ((b"no sound", "can't read that file"), (hum(), "say it your way")):
        with phone.page.expect_file_chooser() as chooser:
            phone.tap("Upload")
        chooser.value.set_files({"name": "memo.wav", "mimeType": "audio/wav", "buffer": data})
        phone.sees(outcome)
    assert len(Recordings(home).samples("Zoë wins!")) / SAMPLE_RATE == pytest.approx(1, abs=0.2)


def test_a_line_is_recorded_from_the_microphone(phone, url, home):
    # Chromium's pretend microphone beeps about twice a second.
    phone.page.add_init_script(
        """const start = MediaRecorder.prototype.start;
        MediaRecorder.prototype.start = function () {
            start.call(this);
            setTimeout(() => (document.body.dataset.spoken = true), 1500);
        };"""
    )
    phone.page.goto(f"{url}/#voices")
    phone.page.get_by_role("listitem").filter(has_text="Off we go!").get_by_text("Record").tap()
    expect(phone.page.locator("body")).to_have_attribute("data-spoken", "true")
    phone.tap("Stop and keep")
    phone.sees("say it your way")
    assert Recordings(home).texts() == ["Off we go!"]
    phone.sees("1 of")


def test_a_recording_of_a_name_that_has_changed_is_not_shown_as_in_use(phone, url, remote, home):
    Recordings(home).save("Your turn, Mia.", wav_of(tone()))
    remote.send(ChangeSettings({"children": {"red": Child(name="美咲")}}))
    phone.page.goto(f"{url}/#voices")
    phone.sees("No longer said")
    phone.sees("Your turn, 美咲.")
    expect(phone.page.get_by_text("Your voice", exact=True)).to_have_count(0)

    phone.tap("Family", "link")
    phone.sees("The voice can't read this script")
    phone.type("Sounds like", "Misaki")
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_text("The voice can't read this script")).to_be_hidden()


def test_a_voice_is_downloaded_when_it_is_chosen(phone, url, remote, monkeypatch):
    monkeypatch.setattr(voices, "fetch_voice", lambda home, voice: write_voice(home / "voices", voice))
    phone.page.goto(f"{url}/#settings")
    phone.tap("An American man: download")
    expect(phone.page.get_by_role("button", name="An American man", pressed=True)).to_be_visible()
    assert remote.view().settings.voice == "en_US-john-medium"


def test_a_child_who_is_given_anothers_piece_swaps_with_them(phone, url, remote):
    mia, tom = Child(name="Mia", age=3, younger=True), Child(name="Tom", age=6)
    remote.send(ChangeSettings({"children": {"red": mia, "blue": tom}}))
    phone.page.goto(f"{url}/#family")
    with phone.page.expect_response("**/api/family"):
        phone.page.get_by_role("region", name="Tom").get_by_label("Piece").select_option("red")
    settings = remote.view().settings
    assert (settings.children, settings.other_children) == ({"red": tom, "blue": mia}, ())


def test_a_child_leaves_and_another_joins(phone, url, remote):
    phone.page.goto(f"{url}/#play")
    phone.page.get_by_text("Somebody is leaving or joining").tap()
    for words in ("Play on without Blue", "Join with green"):
        with phone.page.expect_response("**/api/seat"):
            phone.tap(words)
    assert remote.sent == [ChangeSeat("blue", "leave"), ChangeSeat("green", "join")]


def test_a_family_page_left_open_changes_only_what_is_touched(phone, url, remote):
    remote.send(ChangeSettings({"children": {"red": Child(name="Mia"), "blue": Child(name="Tom")}}))
    phone.page.goto(f"{url}/#family")
    phone.sees("Tom")
    phone.page.route("**/api/view", lambda route: route.abort())
    remote.send(ChangeSettings({"children": {"red": Child(name="Mila"), "blue": Child(name="Tom", age=6)}}))
    phone.page.get_by_role("region", name="Tom").get_by_role("checkbox").tap()
    phone.sees("Mila")
    assert remote.view().settings.children == {
        "red": Child(name="Mila"),
        "blue": Child(name="Tom", age=6, younger=True),
    }


def test_a_value_that_was_not_saved_goes_back(phone, url):
    phone.page.goto(f"{url}/#settings")
    silence = phone.page.get_by_label("Seconds of silence first")
    silence.fill("9")
    silence.press("Enter")
    phone.sees("The seconds of silence first can be at most 3.")
    expect(silence).to_have_value("0")
    phone.page.context.set_offline(True)
    rule = phone.page.get_by_role("checkbox", name="Exact finish")
    rule.tap()
    expect(phone.page.locator("#toast")).to_contain_text("can't be reached")
    expect(rule).not_to_be_checked()


@pytest.mark.parametrize("hung", ["the server", "the game loop"])
def test_a_hung_companion_does_not_look_live(phone, url, remote, hung):
    phone.page.add_init_script(HURRY)
    phone.page.goto(f"{url}/#play")
    phone.sees("Blue to throw")
    if hung == "the server":
        phone.page.route("**/api/view", lambda route: None)
    else:
        remote.showing = replace(remote.showing, steps=7)
    phone.sees("The companion isn't answering.")
    expect(phone.page.locator(".panel")).to_have_css("opacity", "0.35")
    phone.page.unroute_all(behavior="ignoreErrors")
    remote.showing = replace(remote.showing, steps=0)
    expect(phone.page.locator("#offline")).to_be_empty()


def test_removing_a_board_warns_of_its_game_and_takes_it_off_other_phones(
    phone, other_phone, url, remote, shelf
):
    remote.showing = replace(remote.showing, table=shelf.add("Garden", small_calibration(), SHORT_RACE).key)
    other_phone.page.add_init_script(HURRY)
    other_phone.page.goto(f"{url}/#new-game")
    other_phone.sees("Garden")
    phone.page.goto(f"{url}/#boards")
    phone.tap("Remove: Garden")
    phone.sees("A game is being played on this board.")
    phone.tap("Remove")
    expect(other_phone.page.get_by_text("Garden")).to_have_count(0)


def test_the_page_follows_the_voice_into_german_and_so_do_refusals(phone, url):
    phone.page.goto(f"{url}/#settings")
    phone.page.get_by_label("Language").select_option("de")
    for words in ("Hausregeln", "Strenge Hexe", "Nach jedem Zug LOS drücken"):
        phone.sees(words)
    assert phone.page.locator("html").get_attribute("lang") == "de"
    phone.tap("Familie", "link")
    phone.type("Alter", "200")
    phone.page.keyboard.press("Enter")
    phone.sees("Alter: Der größte Wert ist 120.")
    loop = Message(
        "the jumps make an endless loop: {spaces}.", spaces=Message("{one} to {other}", one=2, other=5)
    )
    for message, part in {loop: "im Kreis: 2 → 5.", "Nobody has put this into German": "into German"}.items():
        assert part in phone.page.evaluate(
            "async (m) => (await import('/static/language.js')).worded(m)", to_be_worded(message)
        )
