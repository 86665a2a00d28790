"""QEMU's Raspberry Pi 3: switching it on and off, and plugging things into it."""

import json
import subprocess
import threading
from contextlib import closing, suppress

from emulated_pi import kernel
from emulated_pi.folders import CARD, LOGS, RUNNING
from emulated_pi.line import Line, socket_name
from emulated_pi.steps import Failure, expect, last_lines, remove, wait_for
from emulated_pi.tools import tool

RECORDING = RUNNING / "speaker.wav"
RECORDING_RATE = 22050
CONSOLE = LOGS / "console.log"
SPEAKER = {"driver": "usb-audio", "id": "speaker", "audiodev": "room", "port": "1", "buffer": 192_000}
"""QEMU hangs if it is unplugged from a hub, and drops sound with less of a buffer."""

SPARE_CORES_START = 0x300
SLEEP_FOR_EVER = 0x17FFFFFF_D503207F
"""The instruction `wfi`, and then a branch back to it."""

KERNEL_OPTIONS = (
    "maxcpus=1 console=ttyS1,115200 8250.nr_uarts=2 systemd.journald.forward_to_console=1",
    "initcall_blacklist=bcm2835_power_driver_init",  # QEMU has no power domains.
    # Code that stays at one address is translated only once.
    "norandmaps nokaslr mitigations=off init_on_alloc=0",
    "systemd.wants=agent.service systemd.mask=getty.target",
)


def _listen(name: str) -> str:
    return f"unix:{socket_name(name)},server=on,wait=off"


def _options(kernel_options: str) -> list[tuple[str, object]]:
    recorder = f"wav,id=room,path={RECORDING.name},out.frequency={RECORDING_RATE},out.channels=1"
    return [
        ("-machine", "raspi3b"),
        ("-accel", "tcg,thread=single"),
        # The machine's clock counts its instructions, so a busy host can't set off its watchdog.
        ("-icount", "shift=0"),
        ("-kernel", kernel.KERNEL),
        ("-dtb", kernel.DEVICE_TREE),
        ("-initrd", kernel.INITRD),
        ("-append", " ".join([*KERNEL_OPTIONS, kernel_options])),
        # Otherwise each sector waits for another thread to be given a turn.
        ("-drive", f"if=sd,format=raw,aio=io_uring,cache=unsafe,file=../{CARD.name}"),
        ("-audiodev", recorder),
        ("-device", json.dumps(SPEAKER)),
        ("-serial", _listen("agent")),
        ("-chardev", f"file,id=console,path=../{LOGS.name}/{CONSOLE.name},append=on"),
        ("-serial", "chardev:console"),
        ("-qmp", _listen("monitor")),
        ("-qtest", _listen("qtest")),
        ("-qtest-log", "none"),
        ("-gdb", _listen("debugger")),
        ("-display", "none"),
        ("-nic", "none"),
    ]


def switch_on(kernel_options: str) -> None:
    """It waits for `resume`, so that its pins can be set first."""
    pull_the_plug()
    remove(RUNNING)
    RUNNING.mkdir()
    command = [
        *tool("qemu-system-aarch64"),
        "-S",
        *(word for pair in _options(kernel_options) for word in pair),
    ]
    log = LOGS / "qemu.log"
    with log.open("a") as output:
        qemu = subprocess.Popen(
            list(map(str, command)), cwd=RUNNING, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    threading.Thread(target=qemu.wait, daemon=True).start()
    wait_for(lambda: (RUNNING / socket_name("debugger")).exists() or qemu.returncode, "QEMU to start")
    expect(qemu.returncode is None, f"QEMU did not start:\n{last_lines(log.read_text())}")
    # A Pi can't be had with one core, and four that take turns starve each other. So three go to sleep.
    qtest(f"writeq {SPARE_CORES_START} {SLEEP_FOR_EVER}")


def is_on() -> bool:
    """A machine that another run has left on counts too."""
    try:
        Line("monitor").close()
    except OSError:
        return False
    return True


def pull_the_plug() -> None:
    """All that the kernel has not yet written to the card is lost."""
    if is_on():
        with suppress(Failure, OSError):  # It may be gone before it can answer.
            _order("quit")
        wait_for(lambda: not is_on(), "QEMU to end")


def resume() -> None:
    _order("cont")


def unplug_speaker() -> None:
    _order("device_del", id=SPEAKER["id"])


def plug_in_speaker() -> None:
    _order("device_add", **SPEAKER)


def qtest(command: str) -> str:
    """QEMU's own test socket, which reads and writes the machine's memory and wires."""
    with closing(Line("qtest")) as line:
        line.send(f"{command}\n")
        status, _, answer = line.read_until().partition(" ")
    expect(status == "OK", f"qtest refused `{command}`: {answer}")
    return answer


def _order(command: str, **arguments: object) -> None:
    with closing(Line("monitor")) as monitor:
        for order in ({"execute": "qmp_capabilities"}, {"execute": command, "arguments": arguments}):
            monitor.send(json.dumps(order))
            while "return" not in (reply := json.loads(monitor.read_until())):
                if "error" in reply:
                    raise Failure(f"QEMU refused {command}: {reply['error']}")
