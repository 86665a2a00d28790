"""The kit's inks. Only pieces get a strong red, blue, green or yellow, so the camera can pick them out."""

from collections.abc import Iterable, Mapping

INK = "#46394a"
WHITE = "#ffffff"
CREAM = "#fffaec"
SAND = "#f3e4c2"
TAN = "#d9b88f"
WOOD = "#b08a66"
BARK = "#7d5f4b"
RUST = "#d99362"
PEACH = "#fbd9b8"
BLUSH = "#f4b9b4"
ROSE = "#d98fa3"
LILAC = "#d9c8ec"
HEATHER = "#a98fc4"
PLUM = "#73588c"
SKY = "#d6ebf2"
WATER = "#a8d2de"
TEAL = "#74a8a6"
PINE = "#557a72"
MOSS = "#8fa877"
SAGE = "#b7c99a"
MINT = "#dcecd0"
STRAW = "#f0dc9e"
MIST = "#e4e1e6"
STONE = "#b5aeb8"
SLATE = "#827b8c"

# No channel is near zero, as ink on paper can't be that pure.
PIECE_INKS: Mapping[str, str] = {"red": "#dc3038", "blue": "#2c64d0", "green": "#2ca84c", "yellow": "#fad232"}
INKS: Mapping[str, str] = {
    **PIECE_INKS,
    "orange": "#f58420",
    "purple": "#8a3fb8",
    "pink": "#f58cc0",
    "brown": "#8a5a34",
    "black": "#26222a",
    "white": WHITE,
    "grey": "#96969c",
}
"""Every colour that a board file may name and the kit can print."""
INK_SHAPES: Mapping[str, str] = {
    "red": "heart", "blue": "moon", "green": "triangle", "yellow": "star", "orange": "circle",
    "purple": "diamond", "pink": "flower", "brown": "square", "black": "cross", "white": "drop",
    "grey": "hexagon",
}  # fmt: skip
"""Each colour has its own shape, so that colour is never the only cue."""
_OTHER_NAMES = {
    "gray": "grey", "violet": "purple", "rot": "red", "blau": "blue", "grün": "green", "gelb": "yellow",
    "lila": "purple", "rosa": "pink", "braun": "brown", "schwarz": "black", "weiss": "white", "grau": "grey",
}  # fmt: skip
_TOO_FAINT_FOR_PIECES = ("white", "grey")


def colour_called(name: str) -> str | None:
    """The key of `INKS` that a board file means."""
    return name if name in INKS else _OTHER_NAMES.get(name)


def stand_ins(names: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """The key of `INKS` that pieces of each name are printed in: their own if it will do, or else a spare."""
    spare = [colour for colour in INKS if colour not in (*taken, *_TOO_FAINT_FOR_PIECES)]
    own = {name: colour_called(name) for name in names}
    chosen: dict[str, str] = {}
    for name, colour in own.items():
        if colour in spare:
            chosen[name] = spare.pop(spare.index(colour))
    return {name: chosen.get(name) or spare.pop(0) for name in own}


def channels(colour: str) -> tuple[int, int, int]:
    """Red, green and blue, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(colour: str, other: str, share: float) -> str:
    """The colour with that share of the other stirred in."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(mine + (theirs - mine) * share) for mine, theirs in pairs).hex()
