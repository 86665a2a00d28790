"""The GPIO header from the outside: a meter on the lights, and a finger on the buttons.

QEMU's chip has levels, which its qtest socket can read and write, but it has no pull-ups and detects no
edges. So a press raises the chip's interrupt by hand, and the debugger answers the one read in which the
kernel asks which pin has changed. From there on it is all real: the kernel's driver, lgpio and gpiozero.
"""

from collections.abc import Iterable
from contextlib import closing

from emulated_pi.line import Line
from emulated_pi.machine import qtest
from emulated_pi.steps import expect

CHIP = 0x3F200000
SET, CLEAR, LEVELS, EVENTS = 0x1C, 0x28, 0x34, 0x40
"""Registers, as offsets into the chip."""
INTERRUPT = "/machine/soc/peripherals/ic gpu-irq 49"

PROGRAM_COUNTER = 32
LOAD_A_WORD, LOAD_MASK = 0xB9400000, 0xFFC00000
"""The instruction `ldr wN, [xM]`, whose lowest five bits are N."""


def pull_up(pins: Iterable[int]) -> None:
    qtest(f"writel {CHIP + SET} {sum(1 << pin for pin in pins)}")


def high_pins() -> set[int]:
    levels = int(qtest(f"readl {CHIP + LEVELS}"), 16)
    return {pin for pin in range(28) if levels >> pin & 1}


def drive(pin: int, *, high: bool, mapped_at: int) -> None:
    """`mapped_at` is the chip's address as the kernel sees it."""
    watch = f"3,{mapped_at + EVENTS:x},4"
    with closing(_Debugger()) as debugger:
        qtest(f"writel {CHIP + (SET if high else CLEAR)} {1 << pin}")
        debugger.ask(f"Z{watch}")
        qtest(f"set_irq_in {INTERRUPT} 1")
        debugger.ask("c")  # Carry on, until that read.
        debugger.answer_the_load(1 << pin)
        qtest(f"set_irq_in {INTERRUPT} 0")
        debugger.ask(f"z{watch}")


class _Debugger:
    """A little of GDB's remote protocol. The machine stands still from opening until closing."""

    def __init__(self) -> None:
        self._line = Line("debugger")
        self._reply()  # It has stopped.
        self.ask("qXfer:features:read:target.xml:0,ffb")  # QEMU takes no single registers before this.

    def ask(self, command: str) -> str:
        self._line.send(f"${command}#{sum(command.encode()) % 256:02x}")
        reply = self._reply()
        expect(reply and not reply.startswith("E"), f"The debugger refused `{command}`: {reply}")
        return reply

    def answer_the_load(self, value: int) -> None:
        """Skip the load that is about to happen, as if it had read `value`."""
        address = self._number(f"p{PROGRAM_COUNTER:x}")
        instruction = self._number(f"m{address:x},4")
        expect(instruction & LOAD_MASK == LOAD_A_WORD, f"The kernel stopped at {instruction:x}, not a load.")
        self._set_register(instruction & 0x1F, value)
        self._set_register(PROGRAM_COUNTER, address + 4)

    def close(self) -> None:
        self.ask("D")
        self._line.close()

    def _number(self, command: str) -> int:
        return int.from_bytes(bytes.fromhex(self.ask(command)), "little")

    def _set_register(self, register: int, value: int) -> None:
        self.ask(f"P{register:x}={value.to_bytes(8, 'little').hex()}")

    def _reply(self) -> str:
        self._line.read_until("$")
        reply = self._line.read_until("#")
        self._line.send("+")
        return reply
