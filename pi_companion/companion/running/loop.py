"""The one loop. Other threads only leave things for it to collect, and read what it publishes."""

import threading
from collections.abc import Callable

from pi_companion.companion.remote import View
from pi_companion.companion.running.board_swap import BoardSwap
from pi_companion.companion.running.buttons import Buttons
from pi_companion.companion.running.faults import FaultReporter
from pi_companion.companion.running.page_requests import PageRequests
from pi_companion.companion.running.page_view import view_of
from pi_companion.companion.services.context import Context
from pi_companion.companion.sight.observation import Glance
from pi_companion.vision.sightings import TokenSeen

BUSY_POLL_SECONDS, IDLE_POLL_SECONDS = 0.01, 0.25


class Loop:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._buttons = Buttons(context)
        self._faults = FaultReporter(context)
        self._board_swap = BoardSwap(context)
        self.requests = PageRequests(context, self._buttons, self._board_swap)
        self.view = View(settings=context.settings)

    def run(self, woken: threading.Event, keep_going: Callable[[], bool]) -> None:
        """Step whenever a part sets `woken`, and now and then besides."""
        while keep_going():
            hurried = self._context.parts.panel.busy or self._context.announcer.resting
            woken.wait(BUSY_POLL_SECONDS if hurried else IDLE_POLL_SECONDS)
            woken.clear()
            self.step()
        self._context.keeper.close()
        self._context.children.store.close()

    def step(self) -> None:
        """Deal with all that has happened since the last step. The lights follow each thing at once."""
        context, buttons = self._context, self._buttons
        for press in context.parts.panel.poll():
            if context.settings.no_buttons:
                context.keeper.change(no_buttons=False)
            buttons.press(press)
            buttons.light()
        while self.requests.serve_one():
            buttons.light()
        for glance in context.parts.sight.glances():
            self._notice(glance)
            buttons.light()
        context.parts.journal.catch_up(context.parts.clock.now())
        context.keeper.catch_up()
        context.children.store.catch_up(context.parts.clock.now())
        self._faults.check()
        context.announcer.advance()
        context.scenes.top.tick()
        if context.activity.take_reminder():
            context.scenes.top.remind()
        buttons.light()
        context.announcer.advance()
        buttons.pulse()
        focus = context.scenes.top.focus()
        context.activity.look_for(focus.table)
        context.parts.sight.focus(self._board_swap.widen(focus))
        self.view = view_of(context, buttons.prompt, self._faults.current(), self.view.steps + 1)

    def _notice(self, glance: Glance) -> None:
        context = self._context
        context.activity.notice(glance)
        table = context.scenes.top.focus().table if glance.sightings else None
        for sighting in glance.sightings:
            if table and isinstance(sighting, TokenSeen) and sighting.token in self.view.players:
                route = table.board.route(sighting.token)
                if sighting.space in route:
                    context.listener.seen(sighting.token, route.index(sighting.space))
        context.scenes.top.notice(glance)
        self._board_swap.notice(glance)
