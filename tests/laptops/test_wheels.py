import subprocess
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from laptops.wheels import SYSTEMS, lacking
from launcher import ROOT

INTEL_MAC, ARM_MAC, WINDOWS, LINUX, ARM_LINUX = SYSTEMS


def package(*tags, **more):
    wheels = [{"url": f"https://files.example/part-1.0-{tag}.whl"} for tag in tags]
    return {"name": "part", "version": "1.0", "wheels": wheels, **more}


@pytest.mark.parametrize(
    ("part", "served"),
    [
        (package("py3-none-any"), SYSTEMS),
        (package(), []),
        (package("cp39-abi3-macosx_11_0_arm64", "cp313-cp313-win_amd64"), [ARM_MAC, WINDOWS]),
        (package("cp313-cp313-macosx_14_0_universal2", "cp312-cp312-win_amd64"), []),
        (package("cp313-cp313-manylinux_2_28_x86_64", "cp313-cp313-manylinux_2_34_aarch64"), [LINUX]),
        (package(marker="sys_platform == 'linux'"), [INTEL_MAC, ARM_MAC, WINDOWS]),
    ],
)
def test_a_missing_wheel_is_noticed(part, served):
    assert [system for system in SYSTEMS if not list(lacking([part], system, 13))] == list(served)


def test_our_own_wheel_holds_every_file_of_the_package(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("git says which files are the package's")
    tracked = subprocess.check_output(["git", "ls-files", "-z", "pi_companion"], cwd=ROOT, text=True)
    with zipfile.ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path)))) as wheel:
        assert set(tracked.strip("\0").split("\0")) - set(wheel.namelist()) == set()
