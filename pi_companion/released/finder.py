"""Serves the tables of old paths and names. Nothing old is imported until a program asks for it."""

import sys
from collections.abc import Callable, Sequence
from functools import partial, reduce
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from pi_companion.released.moved import MODULES
from pi_companion.released.renamed import MEMBERS, NAMES

_ROOT = "pi_companion."


def install() -> None:
    """Called once, as the package is imported."""
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def __init__(self) -> None:
        paths = (row.partition(":")[0] for row in (*MODULES, *NAMES, *MEMBERS))
        self._modules = {_ROOT + path for path in paths}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneModule())  # type: ignore[arg-type]  # importlib.abc is slow to import.
        spec.loader = _PresentModule(name, spec.origin)
        return spec


class _GoneModule:
    """Loads a module that has no file any more, and holds only old names."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module)


class _PresentModule(SourceFileLoader):
    """Loads a module as usual, and then gives it back the names that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)
        for old, new in _rows(MEMBERS, module).items():
            owner, _, member = old.partition(".")
            setattr(getattr(module, owner), member, _OldMember(new))


class _OldMember:
    def __init__(self, place: str) -> None:
        self._place = place

    def __get__(self, instance: object, owner: type) -> object:
        if "." in self._place.partition(":")[2]:  # By name, so that a subclass's own version is found.
            return getattr(owner if instance is None else instance, self._place.rpartition(".")[2])
        return _fetch(self._place).__get__(instance, owner)


def _add_old_names(module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_old_name, module, vars(module).get("__getattr__"))


def _old_name(module: ModuleType, own_lookup: Callable[[str], object] | None, name: str) -> object:
    renamed = _rows(NAMES, module)
    if name in renamed:
        return _fetch(renamed[name])
    moved_to = MODULES.get(module.__name__.removeprefix(_ROOT))
    if name == "__all__":  # For `import *`.
        names = {*vars(module), *renamed, *(vars(import_module(_ROOT + moved_to)) if moved_to else ())}
        return sorted(each for each in names if not each.startswith("_"))
    if moved_to and not name.startswith("__") and not _has_submodule(module, name):
        return _fetch(f"{moved_to}:{name}")
    if own_lookup:
        return own_lookup(name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _has_submodule(module: ModuleType, name: str) -> bool:
    """Some released modules are now packages."""
    return PathFinder.find_spec(f"{module.__name__}.{name}", vars(module).get("__path__", [])) is not None


def _rows(table: dict[str, str], module: ModuleType) -> dict[str, str]:
    prefix = f"{module.__name__.removeprefix(_ROOT)}:"
    return {old.removeprefix(prefix): new for old, new in table.items() if old.startswith(prefix)}


def _fetch(place: str) -> Any:
    path, _, name = place.partition(":")
    return reduce(getattr, name.split("."), import_module(_ROOT + path))
