"""python -m emulated_pi [CHECK...] [--leave-on]"""

import argparse
import os
import shutil
import signal
import sys
import textwrap
import time
from collections.abc import Sequence

from emulated_pi import kernel, machine, staging, tools
from emulated_pi.checks import CHECKS, Check
from emulated_pi.folders import LOGS
from emulated_pi.steps import Failure, expect


def set_up() -> None:
    expect(shutil.which("apt-get") and os.geteuid() == 0, "This needs root, on Debian or a relative of it.")
    os.umask(0o022)
    LOGS.mkdir(parents=True, exist_ok=True)
    tools.fetch()
    staging.fetch()
    kernel.build()


def run_checks(checks: Sequence[Check]) -> list[str]:
    """Returns the names of those that did not pass."""
    failed: list[str] = []
    for check in checks:
        try:
            expect(check.needs not in failed, f"Not tried, as `{check.needs}` did not pass.")
            verdict, words = "ok", check.run()
        except (Failure, OSError) as failure:
            verdict, words = "FAIL", str(failure)
            failed.append(check.name)
        print(f"{verdict:<5}{check.name:<12}{textwrap.indent(words, ' ' * 17).lstrip()}", flush=True)
    return failed


def main() -> int:
    names = [check.name for check in CHECKS]
    parser = argparse.ArgumentParser(prog="python -m emulated_pi")
    parser.add_argument("names", nargs="*", metavar="CHECK", help=f"only these, of: {', '.join(names)}")
    parser.add_argument("--leave-on", action="store_true", help="keep the machine running, for more checks")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"There is no check called {' or '.join(sorted(unknown))}.")
    chosen = [check for check in CHECKS if check.name in (arguments.names or names)]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    began = time.monotonic()
    try:
        set_up()
        failed = run_checks(chosen)
    except Failure as failure:
        sys.exit(f"It could not be set up. {failure}")
    finally:
        if not arguments.leave_on:
            machine.pull_the_plug()
    minutes, busy = (time.monotonic() - began) / 60, sum(os.times()[:4]) / 60
    print(f"{len(chosen) - len(failed)} of {len(chosen)} passed. The logs are in {LOGS}.")
    print(f"It took {minutes:.1f} minutes, and {busy:.1f} of the host's processor time.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
