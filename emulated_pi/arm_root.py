"""Runs arm64 programs in a root folder, with no machine around them and no network.

That is many times quicker than the emulated machine, so it is where the installer runs.
"""

import os
import signal
import subprocess
from pathlib import Path
from typing import IO, cast

from emulated_pi.folders import LOGS, STAGED, TOOLS
from emulated_pi.steps import expect, last_lines

NAMESPACES = ("--user", "--mount", "--pid", "--net", "--uts", "--ipc", "--fork", "--kill-child")
EVERY_USER = "0 0 65536"
AFTER_THE_USERS_ARE_MAPPED = 'echo; read -r _; exec "$@" </dev/null'


def run_in(root: Path, script: str, *, ctrl_c_at: str | None = None) -> str:
    """Returns all that the script printed. Ctrl-C is pressed when a line holds `ctrl_c_at`."""
    enter = [Path(__file__).with_name("enter.sh"), TOOLS / "usr/bin/qemu-aarch64", root, STAGED]
    waiter = ["sh", "-c", AFTER_THE_USERS_ARE_MAPPED, "sh"]
    command = ["unshare", *NAMESPACES, *waiter, *map(str, enter), "bash", "-euo", "pipefail", "-c", script]
    lines = []
    with (
        (LOGS / "arm-root.log").open("a", buffering=1) as log,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        ) as process,
    ):
        try:
            _map_the_users(process)
            log.write(f"$ {script}\n")
            for line in cast(IO[str], process.stdout):
                log.write(line)
                lines.append(line)
                if ctrl_c_at and ctrl_c_at in line:
                    os.killpg(process.pid, signal.SIGINT)
            process.wait()
        finally:
            process.kill()
    printed = "".join(lines)
    expect(process.returncode == 0, f"On arm64, `{script}` failed:\n{last_lines(printed)}")
    return printed


def _map_the_users(process: subprocess.Popen[str]) -> None:
    """The installer makes a user and becomes it, so mapping root alone would not do."""
    complaint = cast(IO[str], process.stdout).readline().strip()
    expect(not complaint, f"This computer gives no namespaces: {complaint}")
    for name in ("uid_map", "gid_map"):
        Path(f"/proc/{process.pid}/{name}").write_text(EVERY_USER)
    cast(IO[str], process.stdin).write("\n")
    cast(IO[str], process.stdin).close()
