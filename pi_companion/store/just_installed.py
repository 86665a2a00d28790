"""An empty file by which a card's installer tells the next start to say that it has finished."""

from pathlib import Path

NAME = "just-installed"


def note_just_installed(home: Path) -> None:
    (home / NAME).touch()


def was_just_installed(home: Path) -> bool:
    """It is true only once."""
    try:
        (home / NAME).unlink()
    except OSError:
        return False
    return True
