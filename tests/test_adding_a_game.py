"""A game is its rules file and its words: nothing else needs to change, and nothing else names it."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pi_companion.kit.palette import INKS
from pi_companion.rules.catalog import GAMES, TRACKS

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "pi_companion"
STEP = re.compile(r"(?:Write|Add to) `(?P<path>[^`]+)`:|```\w+\n(?P<code>.*?)```", re.DOTALL)


def follow_the_page(project):
    for step in STEP.finditer((ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")):
        if step["path"]:
            file = project / step["path"]
            continue
        text = file.read_text(encoding="utf-8") if file.exists() else ""
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"{text}\n{step['code']}", encoding="utf-8")


def test_the_manuals_game_passes_every_suite_that_covers_all_games_and_plays_through_the_loop(tmp_path):
    project = tmp_path / "project"
    for folder in ("pi_companion", "tests"):
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", project)
    before = set((project / "pi_companion").rglob("*.*"))
    follow_the_page(project)
    added = set((project / "pi_companion").rglob("*.*")) - before
    assert {path.name for path in added} == {"rules.py", "en.toml"}
    assert all(path.read_bytes() == (ROOT / path.relative_to(project)).read_bytes() for path in before)
    suites = ["tests/narration", "tests/rules", "tests/companion", "tests/test_adding_a_game.py"]
    chosen = "duckling or Ducklings or phrasebooks or names_no_game"
    command = [sys.executable, "-m", "pytest", "-v", *suites, "-k", chosen]
    run = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "test_every_duckling_reaches_the_pond PASSED" in run.stdout


def own_words(game):
    words = {game.key, game.title, *game.boards, *game.house_rules, *game.questions, *game.pictures}
    words |= {*game.markers.values(), *game.board_type.settings}
    marks = TRACKS[game.key].marks() if game.key in TRACKS else ()
    words |= {mark.key for mark in marks if mark.type in ("kind", "edge", "item", "link")}
    for question in game.questions.values():
        words |= {*question.buttons.values(), question.hidden_under}
    return {word.casefold() for word in words if word}


EVERYDAY = {
    "corners",
    "home",
    "pieces",
    "ring",
    "style",
    "again",
    "card",
    "change",
    "colours",
    "crowd",
    "deck",
    "dice",
    "faces",
    "finish",
    "follow",
    "high",
    "jump",
    "low",
    "miss",
    "opening",
    "picture",
    "refuse",
    "same",
    "short",
    "stay",
    "swap",
    "wait",
}
"""Words of a game that are also the companion's own, or anybody's."""


def code_of(path):
    """Python's names and strings, without its prose. The whole of any other file."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return text
    nodes = list(ast.walk(ast.parse(text)))
    prose = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in prose]
    return "\n".join([*strings, *(node.attr for node in nodes if isinstance(node, ast.Attribute))])


PARTS = ["api", "boards", "cli", "companion", "kit", "narration", "store", "virtual", "vision", "web"]
COMMON_ART = PACKAGE / "kit" / "art"
"""A fox or a tree in the scenery is anybody's."""
STORED_NAMES = {"virtual/table.py": ["trees"]}
"""Keys of files that families already have."""


@pytest.mark.parametrize("part", PARTS)
def test_the_rest_of_the_program_names_no_game(part):
    words = set().union(*map(own_words, GAMES.values())) - EVERYDAY - set(INKS)
    naming = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(words)))})s?\b", re.IGNORECASE)
    files = [path for path in (PACKAGE / part).rglob("*") if path.suffix in (".py", ".js", ".html", ".css")]
    assert files
    found = {
        str(path.relative_to(PACKAGE)): names
        for path in files
        if path.parent != COMMON_ART and (names := naming.findall(code_of(path)))
    }
    assert found == {file: names for file, names in STORED_NAMES.items() if file.startswith(part)}
