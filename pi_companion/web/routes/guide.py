"""Serves the parent's guide, which is docs/guide. A language's pages are in a folder named by its code."""

import re
from html import escape
from itertools import pairwise
from pathlib import Path, PurePosixPath
from posixpath import normpath
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from pi_companion.companion.remote import Remote
from pi_companion.web.languages import translations
from pi_companion.web.replies import Call, route

_PACKED = Path(__file__).parents[1] / "docs"
DOCS = _PACKED if _PACKED.is_dir() else Path(__file__).parents[3] / "docs"
"""A wheel carries them inside the package."""
_CONTENTS = "README.md"
_OUR_STATIC_FILES = re.compile(r".*/pi_companion/web(?=/static/)")

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · pi-companion</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/base.css">
<link rel="stylesheet" href="/static/guide.css">
<main>
<nav><a href="/">&lsaquo; {back}</a><a href="/guide/">{contents}</a></nav>
{body}</main>
</html>
"""


class GuideRoutes:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._markdown = MarkdownIt("js-default")  # It has tables, and leaves HTML as text.

    def routes(self) -> list[BaseRoute]:
        return [
            route("GET", "/guide/{page:path}", self._page),
            Mount("/images", StaticFiles(directory=DOCS / "images")),
        ]

    def _page(self, call: Call) -> Response:
        name, language, known = call.part("page"), self._remote.view().settings.language, pages()
        if not name:
            own = f"{language}/{_CONTENTS}"
            return RedirectResponse(f"/guide/{own if own in known else _CONTENTS}")
        if name not in known:
            raise HTTPException(404, "The guide has no such page.")
        tokens = self._markdown.parse(known[name].read_text(encoding="utf-8"))
        for token, following in pairwise(tokens):
            if token.type == "heading_open":
                token.attrSet("id", anchor_of(following.content))
            for part in following.children or ():
                _point_at_this_server(part, name)
        words = translations(language)
        page = _PAGE.format(
            language=PurePosixPath(name).parent.name or "en",
            title=escape(tokens[1].content),
            back=escape(words.get("Back to the game", "Back to the game")),
            contents=escape(words.get("Contents", "Contents")),
            body=self._markdown.renderer.render(tokens, self._markdown.options, {}),
        )
        return HTMLResponse(page)


def pages() -> dict[str, Path]:
    folder = DOCS / "guide"
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.md")}


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link serves both."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _point_at_this_server(token: Token, page: str) -> None:
    """The builder's pages aren't served, so a link to one becomes plain words."""
    if token.type == "image":
        token.attrSet("src", _OUR_STATIC_FILES.sub("", str(token.attrGet("src"))))
    elif token.type == "link_open":
        link = urlsplit(str(token.attrGet("href")))
        if link.path and not link.scheme and normpath(PurePosixPath(page).parent / link.path) not in pages():
            del token.attrs["href"]
