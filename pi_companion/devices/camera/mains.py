"""The frequency of the mains, at twice which electric lamps flicker."""

import os
import re
from pathlib import Path

TIME_ZONE = Path("/etc/localtime")

_SIXTY_HERTZ_IN = {
    "North and Central America": "BM BZ CA CR GT HN MX NI PA SV US",
    "The Caribbean": "AG AI AW BS CU DO HT KN KY MS PR SX TC TT VG VI",
    "South America": "BR CO EC GY PE SR VE",
    "Elsewhere": "AS FM GU KR LR MH MP PH PW SA TW",
}
"""Japan has both. Tokyo has 50."""


def mains_hertz(setting: str) -> int:
    """`setting` is `50`, `60` or `auto`."""
    if setting != "auto":
        return int(setting)
    country = _country()
    return 60 if any(country in countries.split() for countries in _SIXTY_HERTZ_IN.values()) else 50


def _country() -> str | None:
    """The time zone's comes first, as a Pi's language is British English wherever it stands."""
    from babel.core import get_global

    zone = str(TIME_ZONE.resolve()).partition("zoneinfo/")[2]
    country = get_global("zone_territories").get(get_global("zone_aliases").get(zone, zone), "")
    if country not in ("", "001", "ZZ"):  # The world, and unknown: UTC is in no country.
        return str(country)
    named = re.search(r"_([A-Z]{2})", os.environ.get("LC_ALL") or os.environ.get("LANG", ""))
    return named[1] if named else None
