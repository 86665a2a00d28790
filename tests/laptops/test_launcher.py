"""The launcher and the files that a parent double-clicks. `make test-windows` runs the real set-up."""

import ast
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import launcher

ROOT = launcher.ROOT
SCRIPTS = ["play-on-linux.sh", "play-on-mac.command"]


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The launcher in a folder of its own. It gives the modules that were run, which only pretend to work."""
    folder, ran = tmp_path / "download", []
    folder.mkdir()
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    paths = {"ROOT": "", "VENV": ".venv", "UV_VENV": ".venv-uv", "STAMP": ".venv/.play-ready"}
    for name, path in paths.items():
        monkeypatch.setattr(launcher, name, folder / path)

    def call(command, **_):
        if "-c" in command:
            return int(not (launcher.VENV / "works").exists())
        ran.append(command[2])
        if "--clear" in command:
            shutil.rmtree(made := Path(command[-1]), ignore_errors=True)
            made.mkdir()
            (made / "works").touch()
        return int((folder / f"{command[2]} fails").exists())

    monkeypatch.setattr(subprocess, "call", call)

    def set_up(status=0):
        ran.clear()
        assert launcher.main(["--set-up-only"]) == status
        return ran

    return set_up


def test_it_sets_up_once_and_again_when_the_pins_change(commands):
    assert commands() == ["venv", "pip"]
    assert commands() == []
    (launcher.ROOT / "constraints.txt").write_text("numpy==3")
    assert commands() == ["pip"]


def test_a_venv_that_another_python_spoilt_is_made_afresh(commands):
    commands()
    (launcher.VENV / "works").unlink()
    assert commands() == ["venv", "pip"]


def test_a_failed_install_is_explained_and_tried_again(commands, capsys):
    (launcher.ROOT / "pip fails").touch()
    commands(status=2)
    assert "needs the internet" in capsys.readouterr().err
    (launcher.ROOT / "pip fails").unlink()
    assert commands() == ["pip"]


@pytest.mark.parametrize("version", [(3, 9), (3, 15)])
def test_a_python_that_does_not_suit_gets_another_or_names_one(commands, monkeypatch, capsys, version):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "version_info", version)
        assert commands() == ["venv", "pip", "uv", "pip"]
        shutil.rmtree(launcher.VENV)
        (launcher.ROOT / "uv fails").touch()
        commands(status=2)
    assert "install Python 3.13" in capsys.readouterr().err


def test_an_old_python_can_read_it():
    assert ast.parse((ROOT / "launcher.py").read_bytes(), feature_version=(3, 6))


def test_it_agrees_with_the_package_on_which_pythons_suit():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    assert required == f">=3.{launcher.OLDEST},<3.{max(launcher.NEWEST.values()) + 1}"


@pytest.mark.skipif(sys.platform == "win32", reason="they are shell scripts")
@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize(
    ("status", "has_python", "said"),
    [(0, True, "played ['--port', '1 2']"), (2, True, "played"), (0, False, "Python is missing")],
)
def test_a_double_click_plays_or_keeps_its_window_open(tmp_path, script, status, has_python, said):
    folder = tmp_path / "Zoë's Spiele"
    (programs := folder / "bin").mkdir(parents=True)
    for name in SCRIPTS:
        shutil.copy(ROOT / name, folder)
    (folder / "launcher.py").write_text(f"import sys; print('played', sys.argv[1:]); sys.exit({status})")
    for name in ("sh", "dirname"):
        (programs / name).symlink_to(shutil.which(name))
    if has_python:
        (programs / "python3").symlink_to(sys.executable)
    command = [folder / script, "--port", "1 2"]
    shown = subprocess.run(command, env={"PATH": programs}, input="\n", capture_output=True, text=True).stdout
    assert said in shown
    assert ("Press Enter" in shown) == (status != 0 or not has_python)
