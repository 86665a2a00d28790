import pytest

from pi_companion.devices.audio import outputs
from pi_companion.devices.audio.sound_cards import Card, choose_cards

HDMI = "vc4-hdmi-0: MAI PCM i2s-hifi-0 (plughw:0,0)"
JACK = "bcm2835 Headphones: - (plughw:1,0)"
USB = "UACDemoV1.0: USB Audio (plughw:2,0)"
I2S = "MAX98357A: 1f000a0000.i2s-HiFi HiFi-0 (plughw:3,0)"


@pytest.mark.parametrize(
    ("names", "wanted", "chosen"),
    [
        ([HDMI, JACK, I2S, USB, "default"], "", [USB, I2S, JACK]),
        ([HDMI, "sysdefault", "hdmi", "default"], "", []),
        ([HDMI, JACK, "pipewire", "default"], "", ["pipewire", JACK]),
        (["dmix", "default"], "", ["default"]),
        ([HDMI, JACK, USB], " headPHONES ", [JACK]),
        ([HDMI, USB], "hdmi", [HDMI]),
        ([HDMI, I2S], "i2s", [I2S]),
        ([HDMI, JACK, "default"], "usb", []),
        (["sysdefault", "default"], "default", ["default", "sysdefault"]),
    ],
)
def test_the_card_is_chosen_by_name_and_is_never_hdmi_by_accident(names, wanted, chosen):
    cards = [Card(name, index, default=name == "default") for index, name in enumerate(names)]
    assert [card.name for card in choose_cards(cards, wanted)] == chosen


def test_aplay_is_pointed_at_the_usb_card(monkeypatch):
    answers = {
        "-l": "**** List of PLAYBACK Hardware Devices ****\n"
        "card 0: vc4hdmi0 [vc4-hdmi-0], device 0: MAI PCM i2s-hifi-0 [MAI PCM i2s-hifi-0]\n"
        "  Subdevices: 1/1\n"
        "card 2: UACDemoV10 [UACDemoV1.0], device 0: USB Audio [USB Audio]\n",
        "-L": "null\n    Discard all samples\ndefault\n    Default Audio Device\nhw:CARD=vc4hdmi0,DEV=0\n",
    }
    monkeypatch.setattr(outputs, "_ask_aplay", answers.get)
    assert [card.address for card in choose_cards(outputs.AplayOutput.cards(), "")] == ["plughw:2,0"]
