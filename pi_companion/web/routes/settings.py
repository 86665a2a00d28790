"""Routes that change settings. Each takes one change, so a page left open can't undo another phone's work."""

import threading
import time
from collections.abc import Callable, Mapping

from starlette.exceptions import HTTPException
from starlette.routing import Route

from pi_companion.companion.remote import ChangeSettings, Remote
from pi_companion.errors import UserError
from pi_companion.rules.catalog import GAMES
from pi_companion.store.settings import CHANGEABLE_ON_PAGE, Child, Name, Settings
from pi_companion.web.replies import STALE, Call, Form, route

PATIENCE_SECONDS = 5.0
_POLL_SECONDS = 0.02
_CHANGED_ELSEWHERE = "That was changed on another phone or on the panel. Here it is as it stands now."

Changes = Mapping[str, object]


class _Changes(Form):
    changes: dict[str, object]


class _HouseRule(Form):
    game: str
    rule: str
    chosen: bool


class _Profile(Child):
    piece: Name | None = None


class _ProfileChange(Form):
    was: _Profile | None
    """As the page shows it. None adds a child."""
    changes: dict[str, object] | None
    """None removes the child."""


class SettingsRoutes:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._one_at_a_time = threading.Lock()

    def routes(self) -> list[Route]:
        return [
            route("PATCH", "/api/settings", lambda call: self._apply(lambda _: call.form(_Changes).changes)),
            route("PATCH", "/api/house-rules", self._change_house_rule),
            route("PATCH", "/api/family", self._change_profile),
        ]

    def _change_house_rule(self, call: Call) -> object:
        return self._apply(lambda settings: _with_house_rule(settings, call.form(_HouseRule)))

    def _change_profile(self, call: Call) -> object:
        return self._apply(lambda settings: _with_profile(settings, call.form(_ProfileChange)))

    def _apply(self, changes_to: Callable[[Settings], Changes]) -> object:
        """Answers once the change is in force, so that the next one builds on it."""
        with self._one_at_a_time:
            changes = self._checked(changes_to(self._remote.view().settings))
            self._remote.send(ChangeSettings(changes))
            deadline = time.monotonic() + PATIENCE_SECONDS
            while (view := self._remote.view()).settings.model_dump(include=set(changes)) != changes:
                if time.monotonic() >= deadline:
                    raise HTTPException(503, "The companion isn't answering. If it stays so, restart it.")
                time.sleep(_POLL_SECONDS)
        return {"settings": view.settings, "stored": "storage" not in view.faults}

    def _checked(self, changes: Changes) -> Changes:
        if unknown := sorted(changes.keys() - CHANGEABLE_ON_PAGE.keys()):
            raise UserError("The page has no setting called {name}.", name=unknown[0])
        settings = self._remote.view().settings.changed(**changes)
        if "language" in changes and settings.language not in self._remote.languages():
            raise UserError("There is no phrasebook for the language {code}.", code=settings.language)
        for game, rules in settings.house.items() if "house" in changes else ():
            if game not in GAMES or not set(rules) <= set(GAMES[game].house_rules):
                raise UserError("Those are not house rules of {game}.", game=game)
        return settings.model_dump(include=set(changes))


def _with_house_rule(settings: Settings, change: _HouseRule) -> Changes:
    any_younger = any(child.younger for child in settings.children.values())
    usual = GAMES[change.game].default_house(any_younger) if change.game in GAMES else ()
    others = [rule for rule in settings.house.get(change.game, usual) if rule != change.rule]
    return {"house": {**settings.house, change.game: [*others, change.rule] if change.chosen else others}}


def _with_profile(settings: Settings, change: _ProfileChange) -> Changes:
    profiles = [_Profile(piece=piece, **dict(child)) for piece, child in settings.children.items()]
    profiles += [_Profile(**dict(child)) for child in settings.other_children]
    if change.was is None:
        profiles.append(_Profile())
    index = _index_of(change.was, profiles) if change.was else len(profiles) - 1
    if change.changes is None:
        del profiles[index]
    else:
        given_up = profiles[index].piece
        profiles[index] = changed = _changed(profiles[index], change.was, change.changes)
        for other, profile in enumerate(profiles):
            if other != index and profile.piece and profile.piece == changed.piece:
                # A new child's piece is only the page's guess, so it is taken from nobody. Others swap.
                loser = index if change.was is None and profile.name else other
                profiles[loser] = profiles[loser].model_copy(update={"piece": given_up})
    children = [(profile.piece, profile.model_dump(exclude={"piece"})) for profile in profiles]
    return {
        "children": {piece: child for piece, child in children if piece},
        "other_children": [child for piece, child in children if not piece and any(child.values())],
    }


def _index_of(was: _Profile, profiles: list[_Profile]) -> int:
    """A child is known by name, whichever piece they have now. A guest is known by their piece."""
    namesakes = [index for index, profile in enumerate(profiles) if profile.name == was.name]
    same_piece = [index for index in namesakes if profiles[index].piece == was.piece]
    same = [index for index in same_piece if profiles[index] == was]
    if found := same or same_piece or (namesakes if was.name else []):
        return found[0]
    raise HTTPException(STALE, _CHANGED_ELSEWHERE)


def _changed(now: _Profile, was: _Profile | None, changes: Changes) -> _Profile:
    changed = _Profile.model_validate({**dict(now), **changes})
    if was and any(getattr(now, key) not in (getattr(was, key), getattr(changed, key)) for key in changes):
        raise HTTPException(STALE, _CHANGED_ELSEWHERE)
    return changed
