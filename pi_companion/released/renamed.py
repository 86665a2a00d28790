"""Where each released name now lives, as `module:name`. Paths are within `pi_companion`."""

NAMES: dict[str, str] = {
    # companion, rules, narration, kit, cli and web
    # store, speech, devices and virtual
    # vision
}
"""Functions, classes and constants, by the module path and name that they were released with.

A name that merely went along with its module needs no row. A retired one points to an alias in this package.
"""

MEMBERS: dict[str, str] = {
    # companion, rules, narration, kit, cli and web
    # store, speech, devices and virtual
    # vision
}
"""Methods and properties that a class has lost, as `module:Class.member`, by where the class is *today*.

Each points to its successor, `module:Class.member`, or to a function or property in this package.
"""
