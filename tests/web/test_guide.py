"""The parent's guide, as the page serves it and as a wheel carries it."""

import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urljoin

from hatchling.builders.wheel import WheelBuilder

from pi_companion.card.own_wheel import own_wheel
from pi_companion.web.routes.guide import pages

ROOT = Path(__file__).parents[2]


def test_every_page_is_reached_from_the_contents_and_each_link_and_picture_leads_somewhere(client):
    found, waiting = {}, ["/guide/README.md", "/guide/de/README.md"]
    while waiting:
        path, _, anchor = waiting.pop().partition("#")
        if path not in found:
            reply = found[path] = client.get(path)
            assert reply.status_code == 200, path
            links = (
                re.findall(r'(?:href|src)="(?!https:)([^"]+)"', reply.text) if path.endswith(".md") else []
            )
            waiting += [urljoin(path, link) for link in links]
        assert not anchor or f'id="{unquote(anchor)}"' in found[path].text, (path, anchor)
    assert {f"/guide/{name}" for name in pages()} <= found.keys()


def test_no_page_of_the_manual_links_to_a_file_that_is_not_there():
    manual = [*ROOT.glob("*.md"), *ROOT.glob("calibration/*.md"), *ROOT.glob("docs/**/*.md")]
    links = (
        (page, link) for page in manual for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    )
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_it_opens_in_the_voices_language_which_has_every_page(client, remote):
    assert "A guide for parents" in client.get("/guide/").text
    remote.showing = replace(remote.showing, settings=remote.showing.settings.changed(language="de"))
    assert "Eine Anleitung für Eltern" in client.get("/guide/").text
    assert {f"de/{name}" for name in pages() if "/" not in name} <= pages().keys()


def test_nothing_else_of_the_manual_is_served(client):
    assert [client.get(f"/guide/{name}").status_code for name in ("nothing.md", "%2E%2E/vision.md")] == [
        404
    ] * 2


def test_a_wheel_carries_it_whether_pip_or_a_card_made_that():
    wanted = {f"pi_companion/web/docs/guide/{name}" for name in pages()}
    wanted.add("pi_companion/web/docs/images/phone-panel.jpg")
    by_pip = {
        Path(file.distribution_path).as_posix() for file in WheelBuilder(str(ROOT)).recurse_included_files()
    }
    assert wanted <= by_pip
    assert wanted <= set(zipfile.ZipFile(io.BytesIO(own_wheel()[1])).namelist())
