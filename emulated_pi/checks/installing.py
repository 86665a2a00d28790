"""Checks that need arm64, but no machine."""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

from emulated_pi import roots
from emulated_pi.arm_root import run_in
from emulated_pi.folders import CHECKOUT, RELEASED_ROOT, ROOT
from emulated_pi.roots import DATA, FAMILY_DATA, HOME
from emulated_pi.staging import RELEASE
from emulated_pi.steps import expect, last_lines, run
from training.scenes import SceneMaker

PROGRAM = "opt/pi-companion/current"
RENDERED_PHOTOS, REAL_PHOTOS = 6, 6
AS_A_PARENT = f"cd {HOME}; runuser -u parent --"


def first_release_installs() -> str:
    roots.install_the_release()
    enabled = run_in(RELEASED_ROOT, "systemctl is-enabled pi-companion").strip()
    expect(enabled == "enabled", f"The service is {enabled}.")
    return f"{RELEASE} is installed by its own installer, with no voice to be had."


def upgrade_keeps_the_data() -> str:
    printed = roots.upgrade()
    expect("The voice en_US" in printed, f"Piper did not speak:\n{last_lines(printed)}")
    releases = [path.name for path in (ROOT / PROGRAM).parent.glob("release-*")]
    old = (RELEASED_ROOT / PROGRAM).readlink().name
    expect(releases == [(ROOT / PROGRAM).readlink().name] != [old], f"The releases are now {releases}.")
    stored = [path.relative_to(FAMILY_DATA) for path in FAMILY_DATA.rglob("*") if path.is_file()]
    changed = [str(name) for name in stored if _bytes_of(ROOT / DATA / name) != _bytes_of(FAMILY_DATA / name)]
    expect(stored and not changed, f"The upgrade changed {', '.join(changed)}.")
    return f"This checkout replaced it, Piper spoke, and the family's {len(stored)} files are unchanged."


def _bytes_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def dice_are_read_alike() -> str:
    folder = ROOT / HOME.lstrip("/") / "photos"
    names = _put_photos(folder)
    here = _dice(run(sys.executable, "-m", "pi_companion", "see", "--json", *names, cwd=folder))
    there = _dice(run_in(ROOT, f"cd {HOME}/photos; pi-companion see --json {' '.join(names)}"))
    read = sum(value is not None for dice in here.values() for value in dice)
    expect(read >= len(names) / 2, f"Only {read} dice were read on the host, which proves nothing.")
    unlike = {name: (here[name], there.get(name)) for name in names if here[name] != there.get(name)}
    expect(not unlike, f"The host's answers and arm64's differ: {unlike}")
    return f"{read} dice in {len(names)} photos read the same as on the host."


def _put_photos(folder: Path) -> list[str]:
    """Renders, and real photos too where the labelled data is at hand. As PNG, so that both see the same."""
    maker = SceneMaker(seed=2_000_000, poses=6)
    pictures = [np.asarray(maker.scene().picture) for _ in range(RENDERED_PHOTOS)]
    real = sorted((CHECKOUT.parent / "shared/dice-photos").rglob("*.jpg"))
    pictures += [np.asarray(cv2.imread(str(path))) for path in real[:: len(real) // REAL_PHOTOS + 1]]
    folder.mkdir(exist_ok=True)
    names = [f"{number}.png" for number in range(len(pictures))]
    for name, picture in zip(names, pictures, strict=True):
        cv2.imwrite(str(folder / name), picture)
    return names


def _dice(printed: str) -> dict[str, list[int | None]]:
    lines = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    return {line["file"]: line["dice"] for line in lines}


def commands_reach_a_home_folder() -> str:
    """The upgrade has already read its voice from there."""
    run_in(ROOT, f"echo Hello. | ({AS_A_PARENT} pi-companion voice --say-into=~/said/today)")
    run_in(ROOT, f"{AS_A_PARENT} sh -c 'grep -q WAVE said/today/0000.wav && rm -r said'")
    strays = run_in(ROOT, f"find /{DATA} ! -user pi-companion")
    expect(not strays, f"The service does not own: {strays}")
    return "A user's `voice --say-into` wrote in their closed home folder, and they can delete the result."
