"""A Pi's files under a temporary folder. Every program that could change the system is a stub."""

import shutil
import subprocess
from pathlib import Path

SYSTEMD = Path(__file__).parents[2] / "systemd"
BASH = shutil.which("bash")
HARMLESS = "basename cat chmod cp dirname find grep install ln ls mkdir mktemp mv realpath rm sed touch"
STUBS = {
    **dict.fromkeys(("apt-get", "chown", "groupadd", "sudo", "sync", "usermod"), ""),
    "systemctl": '[ "$1" != is-active ] || echo "${SERVICE:-inactive}"',
    "dpkg": 'echo "${ARCHITECTURE:-arm64}"',
    "id": 'if [ "$1" = -u ]; then echo "${USER_ID:-0}"; else [ -e "$SCRATCH/user" ]; fi',
    "useradd": 'touch "$SCRATCH/user"',
    "userdel": 'rm "$SCRATCH/user"',
    "setpriv": 'exit "${PROGRAM_STATUS:-0}"',
    "python3": """case "$*" in
        *"-m venv"*) mkdir "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/pi-companion" ;;
        *"pip install"*) exit "${PIP_STATUS:-0}" ;;
    esac""",
}


class ScratchPi:
    def __init__(self, root, more_stubs=None, more_tools=""):
        self.root = root
        self.programs = root / "opt/pi-companion"
        self.data = root / "var/lib/pi-companion"
        self.unit = root / "etc/systemd/system/pi-companion.service"
        self.write("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.5\0")
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        for name, body in (STUBS | (more_stubs or {})).items():
            stub = f'#!/bin/sh\necho "${{0##*/}} $*" >> "$SCRATCH/log"\n{body}\n'
            self.write(f"usr/bin/{name}", stub).chmod(0o755)
        for name in f"{HARMLESS} {more_tools}".split():
            (root / "usr/bin" / name).symlink_to(shutil.which(name))

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def bash(self, *words, typed="", **environment):
        log = self.write("log", "")
        environment |= {
            "PATH": str(self.root / "usr/bin"),
            "SCRATCH": str(self.root),
            "TMPDIR": str(self.root),
        }
        done = subprocess.run([BASH, *words], env=environment, input=typed, capture_output=True, text=True)
        self.log, self.said = log.read_text(), done.stdout + done.stderr
        return done.returncode

    def install(self, *options, **environment):
        script = 'source "$1"; locate "$SCRATCH"; main "${@:2}"'
        return self.bash("-c", script, "test", SYSTEMD / "install.sh", *options, **environment)

    def ran_in_order(self, *commands):
        lines = iter(self.log.splitlines())
        return all(any(command in line for line in lines) for command in commands)

    def releases(self):
        return list(self.programs.glob("release-*"))
