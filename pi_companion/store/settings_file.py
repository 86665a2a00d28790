"""settings.json, which both the companion and a grown-up with an editor write.

Its spare is only ever written here, so a file that differs from it has been edited or damaged.
"""

import difflib
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal, get_origin

from pydantic import ValidationError

from pi_companion.errors import NewerFormatError, UnreadableError
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.spelling import keyword
from pi_companion.store import files
from pi_companion.store.pending_writes import PendingWrites
from pi_companion.store.settings import VERSION, Child, Settings
from pi_companion.store.typed_text import GarbledError, plain_text, typed_json
from pi_companion.store.versioned_json import parse_versioned
from pi_companion.store.versions import check_version

NAME = "settings.json"
MAX_BYTES = 64 * 1024

log = logging.getLogger(__name__)
_parse_own = partial(parse_versioned, Settings, NAME)
_KEYWORD_SETTINGS = {"language"} | {
    key for key, declared in Settings.model_fields.items() if get_origin(declared.annotation) is Literal
}
"""Their values are read in any case."""


@dataclass(frozen=True)
class StoredSettings:
    settings: Settings
    mistakes: list[str] = field(default_factory=list)
    """A sentence for each thing in the file that could not be used."""


def read_settings(home: Path) -> StoredSettings:
    """What is wrong in an edit is named and keeps its last good value. The rest of the edit counts."""
    path = home / NAME
    spare = files.spare_of(path)
    try:
        data = files.read_if_there(path)
    except UnreadableError:
        data = None
    if data is not None:
        try:
            good = files.read_if_there(spare) or b""
        except UnreadableError:
            good = b""
        if data != good and (edit := _read_edit(data, good)):
            return edit
    return StoredSettings(files.read_or_recover(path, _parse_own) or Settings())


def load_settings(home: Path) -> Settings:
    stored = read_settings(home)
    for mistake in stored.mistakes:
        log.warning("%s: %s", home / NAME, mistake)
    return stored.settings


def save_settings(home: Path, settings: Settings) -> None:
    """An edit with a mistake in it is kept, as `settings.json.mistyped-1`."""
    path = home / NAME
    if read_settings(home).mistakes:
        typed = path.read_bytes()
        if not any(kept.read_bytes() == typed for kept in home.glob(f"{NAME}.mistyped-*")):
            files.write_atomically(files.unused_name(path, "mistyped"), typed)
    files.write_with_spare(path, settings.model_dump_json(indent=2).encode())


class SettingsSaver:
    """Saves only what changes from `in_force`, so a flag that was laid over the file lasts for one run."""

    def __init__(self, home: Path, in_force: Settings) -> None:
        self._home, self._in_force = home, in_force
        self._changes: dict[tuple[str, ...], object] = {}
        self._writes = PendingWrites("Settings", (OSError, UnreadableError, NewerFormatError))

    @property
    def fault(self) -> str | None:
        return self._writes.fault

    def save(self, settings: Settings) -> None:
        before, after = _leaves(self._in_force), _leaves(settings)
        self._in_force = settings
        defaults = Child().model_dump()
        for place in {**before, **after}:
            absent = defaults[place[2]] if place[0] == "children" else None
            if before.get(place, absent) != after.get(place, absent):
                self._changes[place] = after.get(place, absent)
        self._writes.write(NAME, self._write)

    def catch_up(self, now: float) -> None:
        """Call this often. Every few seconds it tries again to save what the disk refused."""
        self._writes.retry(now)

    def close(self) -> None:
        self._writes.flush()

    def _write(self) -> None:
        fields = read_settings(self._home).settings.model_dump()
        for (*parents, key), value in self._changes.items():
            within = fields
            for parent in parents:
                within = within.setdefault(parent, {})
            within[key] = value
        fields["house"] = {game: rules for game, rules in fields["house"].items() if rules is not None}
        fields["children"] = {
            piece: child
            for piece, child in fields["children"].items()
            if piece in self._in_force.children or Child(**child) != Child()
        }
        save_settings(self._home, _usable(fields, Settings()).settings)
        self._changes.clear()


def _leaves(settings: Settings) -> dict[tuple[str, ...], object]:
    """Each value by its place, such as `("children", "red", "name")`."""

    def walk(place: tuple[str, ...], value: object) -> dict[tuple[str, ...], object]:
        if not isinstance(value, dict):
            return {place: value}
        return {at: leaf for key, part in value.items() for at, leaf in walk((*place, key), part).items()}

    return walk((), settings.model_dump())


def _read_edit(data: bytes, good: bytes) -> StoredSettings | None:
    """None if it is no edit, but damage: cut short, or not text."""
    last_good = Settings()
    with suppress(ValueError, NewerFormatError):
        last_good = _parse_own(good)
    if len(data) > MAX_BYTES:
        return StoredSettings(last_good, [f"It is over {MAX_BYTES // 1024} kB, so it is not used."])
    try:
        text = plain_text(data)
    except GarbledError as mistake:
        return StoredSettings(last_good, [f"The last good settings are in use, because of this: {mistake}."])
    except ValueError:
        return None
    if "{" not in text or good.startswith(data):
        return None
    try:
        fields = typed_json(text, fold_keys=False)
        if not isinstance(fields, dict):
            raise ValueError("it must be one object, between { and }")
    except ValueError as mistake:
        return StoredSettings(last_good, [f"The last good settings are in use, because of this: {mistake}."])
    fields = _folded(fields)
    if str(version := fields.pop("version", VERSION)).isdecimal() and int(version):
        try:
            check_version(version, VERSION, NAME)
        except NewerFormatError:
            if files.one_bit_apart(data, good):
                return None
            raise
    for key in fields.keys() & _KEYWORD_SETTINGS:
        fields[key] = keyword(fields[key]) if isinstance(fields[key], str) else fields[key]
    if isinstance(children := fields.get("children"), dict):
        fields["children"] = {k: _folded(v) if isinstance(v, dict) else v for k, v in children.items()}
    return _with_known_house_rules(_usable(fields, last_good))


def _with_known_house_rules(stored: StoredSettings) -> StoredSettings:
    """One that is misspelt would stop each game from starting."""
    house, mistakes = dict(stored.settings.house), list(stored.mistakes)
    for game in house.keys() & GAMES.keys():
        known = GAMES[game].house_rules
        mistakes += [
            f"{game} has no house rule {rule!r:.40}." for rule in house[game] if keyword(rule) not in known
        ]
        house[game] = tuple(rule for rule in map(keyword, house[game]) if rule in known)
    return StoredSettings(stored.settings.changed(house=house), mistakes)


def _folded(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key.strip().lower().replace("-", "_").replace(" ", "_"): value for key, value in fields.items()}


def _usable(fields: dict[str, Any], last_good: Settings) -> StoredSettings:
    """Validate the fields, with the last good value in place of each that won't do."""
    try:
        return StoredSettings(Settings.model_validate(fields))
    except ValidationError as error:
        faults = error.errors()
    mistakes = []
    for fault in faults:
        # A bad name of a piece ends in "[key]", and a fault within a list has an index. Drop the whole entry.
        *parents, key = map(
            str, takewhile(lambda part: isinstance(part, str) and part != "[key]", fault["loc"])
        )
        within, good = fields, last_good.model_dump()
        for parent in parents:
            within, good = within.get(parent, {}), good.get(parent, {})
        place = ".".join(map(str, fault["loc"] if key == "other_children" else [*parents, key]))
        within.pop(key, None)
        if fault["type"] == "extra_forbidden" and fault["loc"][-1] == key:
            known = (Child if parents else Settings).model_fields
            key = next(iter(difflib.get_close_matches(key, known.keys() - within.keys(), 1, 0.75)), "")
            mistakes.append(f"There is no setting {place}." + (f" Did you mean {key}?" if key else ""))
        else:
            mistakes.append(f"{place} can't be {fault['input']!r:.40}: {fault['msg'].lower()}.")
        if key in good:
            within[key] = good[key]
    return StoredSettings(_usable(fields, Settings()).settings, mistakes)
