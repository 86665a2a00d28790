"""Five buttons and eight lights, on gpiozero."""

import logging
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from gpiozero import Factory, Pin

from pi_companion.cues import Flourish
from pi_companion.devices.lights import LightShow, Pulses, with_the_turn
from pi_companion.devices.pin_factories import open_pin_factory
from pi_companion.devices.pins import PinMap
from pi_companion.devices.presses import PressFilter
from pi_companion.devices.protocols import BUTTONS, LIGHTS, Button, Clock, Press, Wake
from pi_companion.errors import DeviceError

RETRY_SECONDS = 3.0
JAMMED_SECONDS = 30.0
"""A button that has been down this long is reported as a fault."""
SPIKE_SECONDS = 0.003
"""The driver's own debounce. It delays each edge and a long one swallows taps, so it only stops spikes."""
LAMP_HERTZ = 200

BUTTON_LIGHTS, LAMPS = LIGHTS[:4], LIGHTS[4:]

log = logging.getLogger(__name__)


class _Wiring:
    """The claimed pins. Either all are claimed or none is.

    These are gpiozero's pins and not its devices: a Button ignores the next press once it has missed a
    release, and an LED that fails to close keeps its pin reserved.
    """

    def __init__(self, pins: PinMap, factory: Factory, on_edge: Callable[[Button, float, int], None]) -> None:
        self._factory = factory
        # gpiozero holds callbacks weakly.
        self._callbacks = {button: partial(on_edge, button) for button in BUTTONS}
        self._shown: dict[str, float] = {}
        try:
            self._switches = {button: self._claim_switch(button, pins.buttons[button]) for button in BUTTONS}
            self._lights = {name: self._claim_light(pins.lights[name]) for name in LIGHTS}
        except Exception:
            self.close()
            raise

    def is_down(self, button: Button) -> bool:
        return not self._switches[button].state

    def show(self, levels: Mapping[str, float]) -> None:
        for name, level in levels.items():
            if self._shown.get(name) != level:
                self._lights[name].state = level
                self._shown[name] = level

    def close(self) -> None:
        # Every factory shares one table of pins, and a pin that failed to close would stay in it for good.
        while self._factory.pins:
            _, pin = self._factory.pins.popitem()
            with suppress(Exception):
                pin.when_changed = None
                pin.frequency = None
            with suppress(Exception):
                pin.close()
        with suppress(Exception):
            self._factory.close()

    def _claim_switch(self, button: Button, number: int) -> Pin:
        pin = self._factory.pin(number)
        pin.input_with_pull("up")
        pin.bounce = SPIKE_SECONDS
        pin.edges = "both"
        pin.when_changed = self._callbacks[button]
        return pin

    def _claim_light(self, number: int) -> Pin:
        pin = self._factory.pin(number)
        pin.output_with_state(0)
        pin.frequency = LAMP_HERTZ
        return pin


class GpioPanel:
    """The panel. While its pins are failing it has a `fault`, and `poll` keeps trying to claim them."""

    def __init__(self, pins: PinMap, open_factory: Callable[[], Factory], clock: Clock, wake: Wake) -> None:
        self._pins = pins
        self._open_factory = open_factory
        self._clock = clock
        self._wake = wake
        self._edges: deque[tuple[Button, bool, float]] = deque(maxlen=1024)
        self._filter = PressFilter()
        self._show = LightShow()
        self._pulses = Pulses()
        self._steady = dict.fromkeys(LIGHTS, 0.0)
        self._levels = dict(self._steady)
        self._wiring: _Wiring | None = None
        self._failure: DeviceError | None = None
        self._retry_at = 0.0
        self._claim()

    @property
    def failure(self) -> DeviceError | None:
        """The fault, with its fix."""
        return stuck_down(jammed) if (jammed := self.jammed) else self._failure

    @property
    def jammed(self) -> Collection[Button]:
        return self._filter.down_for(JAMMED_SECONDS, self._clock.now())

    @property
    def fault(self) -> str | None:
        return str(failure) if (failure := self.failure) else None

    @property
    def down(self) -> Collection[Button]:
        """The buttons that were down at the last poll."""
        return self._filter.touched

    @property
    def busy(self) -> bool:
        animated = self._show.running or self._pulses.running
        return animated or bool(self._edges) or self._filter.busy(self._clock.now())

    def poll(self) -> list[Press]:
        if self._failure and self._clock.now() >= self._retry_at:
            self._claim()
        while self._edges:
            self._filter.edge(*self._edges.popleft())
        now = self._clock.now()
        if self._wiring:
            with self._reporting_failure():
                # Edges do get lost, so a button that seems to be down is also asked.
                for button in self._filter.touched:
                    self._filter.edge(button, self._wiring.is_down(button), now)
        self._refresh()
        return self._filter.collect(now)

    def light(self, buttons: Collection[Button], lamps: Collection[int]) -> None:
        self._steady = {name: float(name in buttons) for name in BUTTON_LIGHTS}
        self._steady |= {name: float(seat in lamps) for seat, name in enumerate(LAMPS)}
        self._refresh()

    def flourish(self, pattern: Flourish) -> None:
        self._show.add(pattern, self._clock.now())
        self._refresh()

    def pulse(self, button: str | None) -> None:
        self._pulses.name(button, self._clock.now())

    def levels(self) -> Mapping[str, float]:
        """What the lights should show, even while the pins are failing: the page shows it too."""
        return self._levels

    def close(self) -> None:
        wiring, self._wiring, self._failure = self._wiring, None, None
        self._filter = PressFilter()
        if wiring:
            wiring.close()
        self._edges.clear()

    def _on_edge(self, button: Button, _ticks: float, level: int) -> None:
        """Runs on the driver's one thread, where an exception would silence every button."""
        self._edges.append((button, not level, self._clock.now()))
        with suppress(Exception):
            self._wake()

    def _refresh(self) -> None:
        now, steady = self._clock.now(), self._steady
        self._levels = steady | {
            name: level for name, level in self._pulses.levels(now).items() if steady[name]
        }
        if pattern := self._show.lamps(now):
            lamps = with_the_turn(pattern, tuple(steady[lamp] for lamp in LAMPS))
            self._levels |= dict(zip(LAMPS, lamps, strict=True))
        if self._wiring:
            with self._reporting_failure():
                self._wiring.show(self._levels)

    def _claim(self) -> None:
        with self._reporting_failure():
            self._wiring = _Wiring(self._pins, self._open_factory(), self._on_edge)
            for button in filter(self._wiring.is_down, BUTTONS):
                self._filter.found_down(button, self._clock.now())
            self._failure = None

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # lgpio, RPi.GPIO and gpiozero have no narrower class in common.
            failure = _explain(error)
            if str(failure) != str(self._failure):
                log.warning("%s %s", failure, failure.fix)
            self.close()
            self._failure = failure
            self._retry_at = self._clock.now() + RETRY_SECONDS


def stuck_down(buttons: Collection[Button]) -> DeviceError:
    return DeviceError(
        "A button is stuck down: {buttons}.",
        "Free it, and check that its wires are on the switch's COM and NO tags.",
        buttons=", ".join(buttons),
    )


def _explain(error: Exception) -> DeviceError:
    if isinstance(error, DeviceError):
        return error
    if "edge detection" in str(error):
        fix = "RPi.GPIO does not work from kernel 6.6 on. Set pin_factory to lgpio."
    else:
        fix = "Stop any other program that uses the pins, and switch SPI off in raspi-config."
    return DeviceError("The panel's pins can't be used ({error}).", fix, error=error)


def open_panel(pins: PinMap, factory_name: str, clock: Clock, wake: Wake) -> GpioPanel:
    """The real panel, on `lgpio` or `rpigpio`."""
    return GpioPanel(pins, partial(open_pin_factory, factory_name), clock, wake)
