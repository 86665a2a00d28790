import pytest

from pi_companion.devices import pins
from pi_companion.devices.pins import is_raspberry_pi, load_pins
from pi_companion.devices.protocols import BUTTONS, LIGHTS
from pi_companion.errors import NewerFormatError, UserError

CLEAN = "[buttons]\ngo = 16\n"


@pytest.fixture
def load(tmp_path):
    def load_bytes(data):
        (tmp_path / "pins.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
        return load_pins(tmp_path / "pins.toml")

    return load_bytes


def test_the_default_names_every_part_and_leaves_i2c_serial_and_i2s_free():
    default = load_pins()
    assert (tuple(default.buttons), tuple(default.lights)) == (BUTTONS, LIGHTS)
    assert not {*default.buttons.values(), *default.lights.values()} & {2, 3, 4, 14, 15, 18, 19, 20, 21}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        f"```toml\n{CLEAN}\n```".encode(),
        f"# caf\xe9\n{CLEAN}".encode("cp1252"),
        " [ Buttons ] \n\tGO\u00a0=  GPIO16  # moved",
        '[buttons]\ngo = "BCM 16"',
        "[buttons]\ngo = \u201c016\u201d",
    ],
)
def test_a_file_as_people_type_it_changes_only_what_it_names(load, text):
    default, changed = load_pins(), load(text)
    assert changed.buttons == {**default.buttons, "go": 16}
    assert changed.lights == default.lights


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names no pins"),
        ("[button]\ngo = 16", "'button' is not a section"),
        ("buttons = 3", r"write \[buttons\]"),
        ("[lights]\nlamp5 = 16", "'lamp5' is not a name"),
        ("[buttons]\ngo = 37", "buttons.go is 37.*from 2 to 27"),
        ("[buttons]\ngo = true", "buttons.go is True"),
        ("[buttons]\ngo = 16.5", "buttons.go is 16.5"),
        ("[buttons]\ngo = 17", "buttons.go and lights.left are both on GPIO 17"),
        ("[buttons]\ngo 16", "line 2"),
        ("version = 'one'", "version"),
        pytest.param("a = " + "[" * 5000, "nested", id="deep"),
        pytest.param("#" * 100_000, "at most 64 kB", id="huge"),
    ],
)
def test_a_mistake_is_named(load, text, cause):
    with pytest.raises(UserError, match=f"pins.toml: .*{cause}"):
        load(text)


def test_a_later_version_is_refused(load):
    with pytest.raises(NewerFormatError):
        load(f"version = 2\n{CLEAN}")


def test_a_pi_is_known_by_its_model(tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "MODEL_FILE", tmp_path / "model")
    assert not is_raspberry_pi()
    pins.MODEL_FILE.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert is_raspberry_pi()
