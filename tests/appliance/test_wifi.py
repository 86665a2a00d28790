"""From a phone's Wi-Fi code in the camera's picture to NetworkManager. `make test-pi` has the real one."""

from collections import deque
from contextlib import closing, nullcontext

import cv2
import numpy as np
import pytest
import segno
from hypothesis import given
from hypothesis import strategies as st
from segno.helpers import make_wifi_data

from pi_companion.devices.wifi_code import Network, UnusableCodeError, read_wifi_code
from pi_companion.errors import DeviceError
from pi_companion.store.settings import Settings
from tests.companion.conftest import WOOD, choose
from tests.evening import Evening

jeepney = pytest.importorskip("jeepney", reason="only Linux joins a network")

from pi_companion.devices import wifi  # noqa: E402
from pi_companion.vision.qr_codes import qr_codes_in  # noqa: E402

PASSWORD = '$(reboot);"\\ --x'
AWKWARD = '\\;,:" $-\nSP1é'
GRANNYS = Network("--Omas Café; `id`".encode(), "wpa", PASSWORD)
GRANNYS_CODE = make_wifi_data(GRANNYS.name.decode(), PASSWORD, "WPA")


@pytest.mark.parametrize(
    ("code", "network"),
    [
        (b"WIFI:S:Granny;T:WPA;P:biscuits;H:false;;", Network(b"Granny", "wpa", "biscuits")),
        (b"WIFI:T:SAE;P:tea;S:Granny;H:true;;", Network(b"Granny", "wpa3", "tea", hidden=True)),
        (b"WIFI:T:nopass;S:Cafe;P:ignored;;", Network(b"Cafe", "open")),
        (b"WIFI:S:Cafe;T:;P:;;", Network(b"Cafe", "open")),
        (b"wifi:s:Granny;p:biscuits", Network(b"Granny", "wpa", "biscuits")),
        (rb"WIFI:S:a\;b\\;T:WPA;P:\:\,\"P\:x\;\\;;", Network(b"a;b\\", "wpa", ':,"P:x;\\')),
        (rb"WIFI:S: a:b ;T:WPA;P:back\slash;;", Network(b" a:b ", "wpa", "back\\slash")),
        (b'WIFI:S:"CAFE";T:WPA;P:"in quotes";;', Network(b"CAFE", "wpa", '"in quotes"')),
        (b"WIFI:S:Caf\xe9;T:WPA;P:" + b"0f" * 32 + b";;", Network(b"Caf\xe9", "wpa", "0f" * 32)),
        (b"https://example.org/WIFI:S:x;;", None),
    ],
)
def test_a_code_is_read_as_phones_and_routers_write_it(code, network):
    assert read_wifi_code(code) == network


@given(st.text(AWKWARD, min_size=1, max_size=8), st.text(AWKWARD, min_size=8, max_size=20))
def test_any_name_and_password_come_back_as_they_were(name, password):
    code = make_wifi_data(name, password, "WPA").encode()
    assert read_wifi_code(code) == Network(name.encode(), "wpa", password)


@pytest.mark.parametrize(
    "fields",
    [
        b"S:Office;T:WPA2-EAP;I:me;P:biscuits",
        b"S:Old;T:WEP;P:biscuits",
        b"T:WPA;P:biscuits",
        b"S:" + b"x" * 33 + b";P:biscuits",
        b"S:Granny;T:WPA;P:biscuit",
        b"S:Granny;T:WPA;P:biscuit\0s",
        b"S:Granny;T:SAE;P:biscuit\xff",
    ],
)
def test_a_network_that_cannot_be_joined_is_refused_without_quoting_the_code(fields):
    with pytest.raises(UnusableCodeError) as refusal:
        read_wifi_code(b"WIFI:" + fields + b";;")
    assert "biscuit" not in str(refusal.value)


def phone_on_the_table(text):
    """Its code is 4 cm wide at a camera module's 2.8 pixels a millimetre: askew, soft and noisy."""
    modules = np.pad(np.array(segno.make_qr(text, encoding="utf-8").matrix, np.float32), 4)
    screen = cv2.resize(255 - 200 * modules, (560, 560), interpolation=cv2.INTER_NEAREST)
    turn = cv2.getRotationMatrix2D((280, 280), 25, 1) + np.array([[0, 0, 300], [0, 0, 200]])
    table = cv2.warpAffine(screen, turn, (1280, 960), borderValue=120)
    seen = cv2.GaussianBlur(cv2.resize(table, (320, 240), interpolation=cv2.INTER_AREA), (0, 0), 0.7)
    seen += np.random.default_rng(0).normal(0, 4, seen.shape)
    return cv2.cvtColor(seen.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_camera_reads_a_phone_on_the_table(mirrored):
    picture = phone_on_the_table(GRANNYS_CODE)
    assert qr_codes_in(cv2.flip(picture, 1) if mirrored else picture) == [GRANNYS_CODE.encode()]


@pytest.fixture
def visit(home):
    """In mid-game, with the menu open."""
    with closing(Evening(home, Settings())) as evening:
        evening.joined, evening.outcome = [], "joined"

        def join(network):
            evening.joined.append(network)
            if isinstance(evening.outcome, Exception):
                raise evening.outcome
            return evening.outcome

        evening.parts.join_wifi = join
        evening.begin(WOOD)
        evening.open_menu()
        yield evening


def show(evening, text):
    evening.sight.image = phone_on_the_table(text)
    evening.wait(2)
    return evening.heard()


def test_a_grown_up_shows_the_code_and_the_game_goes_on(visit):
    visit.sight.image = phone_on_the_table("https://example.org")
    choose(visit, "Wi-Fi")
    assert "needs a grown-up" in " ".join(visit.log)
    assert show(visit, "https://example.org").count("isn't for Wi-Fi") == 1
    assert "can't use that kind" in show(visit, "WIFI:S:Old;T:WEP;P:biscuits;;")
    assert "I'm on the Wi-Fi now. My page is at 192.0.2.7:8080." in show(visit, GRANNYS_CODE)
    assert (visit.joined, visit.view.scene) == ([GRANNYS], "game")
    assert "reboot" not in f"{visit.log} {visit.view} {visit.joined}"


@pytest.mark.parametrize(
    ("outcome", "words"),
    [
        ("wrong-password", "didn't take that password"),
        ("not-found", "can't find that Wi-Fi"),
        ("no-answer", "didn't let me in"),
        (DeviceError("This Pi has no Wi-Fi."), "couldn't change my Wi-Fi"),
    ],
)
def test_a_failure_is_said_and_tried_once(visit, outcome, words):
    visit.outcome = outcome
    choose(visit, "Wi-Fi")
    assert words in show(visit, GRANNYS_CODE)
    assert (len(visit.joined), visit.view.scene) == (1, "game")


def test_a_code_that_is_shown_unasked_joins_nothing(visit):
    show(visit, GRANNYS_CODE)
    assert visit.joined == []


@pytest.mark.parametrize("way", ["go", "oops", "waiting", "no camera"])
def test_there_is_always_a_way_back_to_the_game(visit, way):
    visit.sight.fault = "Unplugged" if way == "no camera" else None
    choose(visit, "Wi-Fi")
    assert (visit.view.scene == "wifi") == (way != "no camera")
    if way == "waiting":
        visit.clock.advance(180)
        visit.wait(1)
    elif way != "no camera":
        visit.press(way)
    assert visit.view.scene == "game"


class NetworkManager:
    """A bus with only it there. Every call is serialised, so its values must fit its signature."""

    def __init__(self, endings, *, state=100, refuses=None):
        self.endings, self.state, self.refuses = list(endings), state, refuses
        self.calls, self.tried, self.coming = [], [], deque()
        self.profiles = {"/imagers": "netplan-wlan0", "/earlier": f"pi-companion-{GRANNYS.name.hex()}"}

    def filter(self, rule, queue):
        self.rule = rule

    def send_and_get_reply(self, sent, timeout):
        call = jeepney.Message.from_buffer(sent.serialise(serial=1))
        path, method = (call.header.fields[jeepney.HeaderFields[name]] for name in ("path", "member"))
        self.calls.append(method)
        if method == self.refuses:
            return jeepney.new_error(call, f"{wifi.NAME}.PermissionDenied", "s", (f"No: {PASSWORD}",))
        return jeepney.new_method_return(call, None, self.answer(path, method, call.body) or ())

    def answer(self, path, method, values):
        match method, values:
            case "GetDevices", _:
                return (["/cable", "/radio"],)
            case "Get", (_, "DeviceType"):
                return (("u", 2 if path == "/radio" else 1),)
            case "Get", (_, "State"):
                return (("u", self.state),)
            case "Set", (_, "WirelessEnabled", ("b", True)):
                self.coming.append((30, 20, 42))
            case "AddAndActivateConnection2", (settings, "/radio", "/", {"persist": ("s", "volatile")}):
                self.tried.append(settings)
                self.coming += [(110, 100, 60), (30, 110, 60), (40, 30, 0), *self.endings[:1]]
                del self.endings[:1]
                return "/new", "/attempt", {}
            case "Update2", (_, 1, _):
                self.profiles[path] = self.tried[-1]["connection"]["id"][1]
            case "ListConnections", _:
                return (list(self.profiles),)
            case "GetSettings", _:
                return ({"connection": {"id": ("s", self.profiles[path])}},)
            case "Delete", _:
                del self.profiles[path]
        return None

    def recv_until_filtered(self, queue, timeout):
        if not self.coming:
            raise TimeoutError
        radio = jeepney.DBusAddress("/radio", interface=wifi.DEVICE)
        signal = jeepney.new_signal(radio, "StateChanged", "uuu", self.coming.popleft())
        assert self.rule.matches(signal)
        return signal


@pytest.fixture
def join(monkeypatch):
    def join(manager, network=GRANNYS):
        monkeypatch.setattr(wifi, "open_dbus_connection", lambda bus: nullcontext(manager))
        return wifi.join(network)

    return join


@pytest.mark.parametrize("radio_is_off", [False, True])
def test_a_network_that_is_joined_replaces_only_our_own_earlier_profile(join, radio_is_off):
    manager = NetworkManager([(100, 90, 0)], state=20 if radio_is_off else 100)
    assert join(manager) == "joined"
    (settings,) = manager.tried
    assert settings["802-11-wireless"]["ssid"] == ("ay", GRANNYS.name)
    assert settings["802-11-wireless-security"] == {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", PASSWORD)}
    assert set(manager.profiles) == {"/imagers", "/new"}
    assert ("Set" in manager.calls) == radio_is_off


@pytest.mark.parametrize(
    ("endings", "outcome"),
    [([(120, 60, 7)], "wrong-password"), ([(120, 50, 53)], "not-found"), ([], "no-answer")],
)
def test_a_network_that_fails_is_not_kept_and_nothing_is_forgotten(join, endings, outcome):
    manager = NetworkManager(endings)
    assert join(manager) == outcome
    assert set(manager.profiles) == {"/imagers", "/earlier"}
    assert ("DeactivateConnection" in manager.calls) == (not endings)


def test_wpa2_is_tried_where_wpa3_fails(join):
    manager = NetworkManager([(120, 50, 11), (100, 90, 0)])
    assert join(manager, Network(b"Granny", "wpa3", "biscuits")) == "joined"
    assert [each["802-11-wireless-security"]["key-mgmt"][1] for each in manager.tried] == ["sae", "wpa-psk"]


def test_a_refusal_is_named_without_the_password(join):
    with pytest.raises(DeviceError, match="PermissionDenied") as refusal:
        join(NetworkManager([], refuses="AddAndActivateConnection2"))
    assert "reboot" not in str(refusal.value)
