from unittest.mock import Mock, create_autospec

import httpx2
import pytest

from pi_companion.cli import main, play_live
from pi_companion.cli.rendering_ahead import RenderingAhead
from pi_companion.companion.services.prerender import sentences_for
from pi_companion.cues import Say
from pi_companion.errors import UserError
from pi_companion.shelf.library import Shelf
from pi_companion.speech.voice_download import fetch_voice, has_voice, model_path
from pi_companion.store.settings import Settings
from tests.audio.support import VOICE, is_piper, write_voice


@pytest.fixture(autouse=True)
def hub(monkeypatch, desk, tmp_path):
    """Hugging Face, which sends each request on to where the file really is."""

    def answer(request):
        name = request.url.path.rpartition("/")[2]
        if request.url.host == "huggingface.co":
            return httpx2.Response(302, headers={"location": f"https://files.example/{name}"})
        return httpx2.Response(
            200, content=(write_voice(tmp_path / "hub", name.partition(".")[0]) / name).read_bytes()
        )

    fake = Mock(side_effect=answer)
    monkeypatch.setattr(
        httpx2,
        "stream",
        lambda *what, **how: httpx2.Client(transport=httpx2.MockTransport(fake)).stream(*what, **how),
    )
    return fake


def installed(home):
    return sorted(file.name for file in (home / "voices").iterdir())


def test_the_voice_is_downloaded_once(home, hub):
    assert not has_voice(home, VOICE)
    fetch_voice(home, VOICE)
    fetch_voice(home, VOICE)
    assert has_voice(home, VOICE)
    assert installed(home) == [f"{VOICE}.onnx", f"{VOICE}.onnx.json"]
    assert [call.args[0].url.path for call in hub.call_args_list[::2]] == [
        f"/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/{VOICE}{ending}"
        for ending in (".onnx.json", ".onnx")
    ]


@pytest.fixture
def play_in_a_terminal(monkeypatch):
    """Runs `play`, and gives whether the voice was there when the game began."""
    monkeypatch.delenv("HF_HUB_OFFLINE")

    def play(home):
        had_it = []
        monkeypatch.setattr("sys.stderr.isatty", lambda: True)
        monkeypatch.setattr(play_live, "play", lambda order: had_it.append(has_voice(home, VOICE)))
        assert main(["play"]) == 0
        return had_it[0]

    return play


def test_play_fetches_the_voice_with_a_progress_bar(home, capsys, play_in_a_terminal):
    assert play_in_a_terminal(home)
    assert f"{VOICE}.onnx: 100%|" in capsys.readouterr().err


def test_play_goes_on_with_no_network_and_tries_only_once(home, hub, caplog, play_in_a_terminal):
    hub.side_effect = httpx2.ConnectError("Name or service not known")
    assert [play_in_a_terminal(home), play_in_a_terminal(home), hub.call_count] == [False, False, 1]
    assert "Playing without the voice" in caplog.text


def test_play_downloads_nothing_when_told_to_stay_offline(home, hub, monkeypatch, play_in_a_terminal):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert (play_in_a_terminal(home), hub.call_count) == (False, 0)


def test_another_languages_voice_is_fetched_during_play(home, renderer, monkeypatch):
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setattr("threading.Thread.start", lambda thread: None)
    ahead = RenderingAhead(home, renderer, Shelf(home))
    ahead.follow(Mock(settings=Settings(language="de")))
    ahead.catch_up()
    assert has_voice(home, "de_DE-thorsten-medium")


def test_a_damaged_voice_is_downloaded_again(home):
    write_voice(home / "voices", model=b"rubble")
    fetch_voice(home, VOICE)
    assert model_path(home, VOICE).read_bytes() == b"a voice"


def test_with_no_network_the_other_way_is_offered(home, hub):
    hub.side_effect = httpx2.ConnectError("Name or service not known")
    with pytest.raises(UserError, match=r"service not known.*--from FOLDER"):
        fetch_voice(home, VOICE)
    assert installed(home) == []


def test_a_voice_that_does_not_work_never_replaces_one_that_does(home, tmp_path):
    write_voice(home / "voices")
    with pytest.raises(UserError, match=r"doesn't work.*Protobuf"):
        fetch_voice(home, VOICE, write_voice(tmp_path / "stick", model=b"<html>"))
    assert model_path(home, VOICE).read_bytes() == b"a voice"


def test_a_name_that_is_no_voice_is_refused(home):
    with pytest.raises(UserError, match="not the name of a Piper voice"):
        fetch_voice(home, "../../voice")


def test_the_command_copies_from_anywhere_in_a_folder(home, tmp_path, hub):
    write_voice(tmp_path / "my stick" / "en" / "medium")
    assert main(["voice", "--from", str(tmp_path / "my stick"), "--fetch-only"]) == 0
    assert has_voice(home, VOICE)
    assert not (home / "speech").exists()
    hub.assert_not_called()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--from", "nowhere"], "nowhere is not a folder"),
        (["--from", "."], f"There is no {VOICE}.onnx.json in ."),
        (["--language", "klingon"], "no phrasebook for 'klingon'"),
    ],
)
def test_the_command_names_what_is_wrong(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["voice", *words]) == 2
    assert cause in capsys.readouterr().err


def test_the_command_renders_the_script_in_the_language_asked_for(home, renderer, desk, monkeypatch, capsys):
    script = create_autospec(sentences_for, return_value=[Say("Eins."), Say("Zwei.")])
    monkeypatch.setattr("pi_companion.cli.voice.sentences_for", script)
    monkeypatch.setattr("pi_companion.cli.voice.likeliest_sentences", lambda table, *_: [Say(table.name)])
    assert main(["voice", "--language", "DE", "--game", "Witch's Castle"]) == 0
    assert desk.asked[1:3] == ["Witch's Castle", "Deep Dark Wood"]
    script.assert_called_once_with(home, Settings(language="de", voice="de_DE-thorsten-medium"))
    assert "2/2" in capsys.readouterr().err
    renderer.use("de_DE-thorsten-medium", "de")
    assert is_piper(renderer.ready(Say("Zwei.")))
