"""The server, joined to the GM's app."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from rules.base.errors import Refused
from rules.base.reports import Report
from saves.phones import resuming
from saves.phones.calls import OpenCall
from saves.phones.seats import Seating
from screens.phones import quitting_warning
from screens.state import AppState
from tgh_tui import crashes
from tgh_tui.phones import addresses
from tgh_tui.phones.questions import is_about_a_file
from tgh_tui.phones.server import PhoneServer, party_to_serve
from tgh_tui.window import Window

_LONGEST_WAIT = 0.1
_AFTER_THE_PAINT = 0.002  # seconds, in which Textual's writing thread has the interpreter


class AppPhones:
    def __init__(self, app: Window, state: AppState, redraw: Callable[[], None]) -> None:
        self.app, self.state, self.redraw = app, state, redraw
        self.home = state.session.home
        self.server: PhoneServer | None = None
        self._sending: asyncio.Task[None] | None = None
        self._shown: object = None
        self._warned_of: set[OpenCall] = set()

    def start(self, options: Mapping[str, Any]) -> None:
        """Turns them on for the open party. If they are on, only the options are taken."""
        if self.server:
            self.server.take_options(options)
            return
        save = party_to_serve(self.state.session)
        server = PhoneServer(self.home, save, options, True, self._crashed)
        server.table.listeners.add(self._table_changed)
        server.table.on_end = self._call_ended
        # A roll that is passed out is begun in one session, and ended in the other.
        server.table.session.kept_dice = self.state.session.kept_dice
        self.server = self.state.phones = server
        resuming.note_serving(self.home, server.seating.name)
        self.state.reload()

    def resume(self) -> None:
        """Only for the same party at the same address, and so on the same network."""
        if save := self.state.session.save:
            seating = Seating(self.home, save)
            is_same = resuming.was_serving_lately(self.home) == seating.name
            if is_same and seating.kept.host in (
                *addresses.private_addresses(),
                addresses.LOOPBACK,
            ):
                self.start({"host": seating.kept.host})
                self.state.say("The phones are on again.", "note")

    async def stop(self) -> None:
        await self.close()
        resuming.note_stopped(self.home)
        self.redraw()

    async def close(self) -> None:
        server, self.server, self.state.phones = self.server, None, None
        if server:
            server.table.listeners.discard(self._table_changed)
            resuming.note_serving(self.home, server.seating.name)
            await server.stop()

    def warn_before_quitting(self) -> bool:
        """Once, of the actions that would be dropped. Says whether it has."""
        if not self.server or self._warned_of.issuperset(self.server.calls.open):
            return False
        self._warned_of = set(self.server.calls.open)
        self.state.say(quitting_warning(self.server), "warn")
        return True

    def send_changes_soon(self) -> None:
        """The GM's own screen is painted first."""
        if self.server and not self._sending:
            self._sending = asyncio.create_task(self._send_changes(self.server))

    async def _send_changes(self, server: PhoneServer) -> None:
        server.is_polling = False
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until_painted(), _LONGEST_WAIT)
        self._sending, server.is_polling = None, True
        server.take_changes()

    async def _until_painted(self) -> None:
        while self.app.has_input:
            await asyncio.sleep(0.001)
        painted = asyncio.Event()
        self.app.call_after_refresh(painted.set)
        await painted.wait()
        await asyncio.sleep(_AFTER_THE_PAINT)

    def _table_changed(self) -> None:
        state, server = self.state, self.server
        if not server:
            return
        is_behind = state.party != server.party or state.log[-1:] != server.table.log[-1:]
        waiting = [(each, each.asked, *each.posed) for each in server.calls.open]
        seats = [
            (s.character, s.is_watching, server.seating.connected.get(s))
            for s in server.seating.seats
        ]
        if state.phones_here and is_behind:
            self._show_change(0)
        elif (waiting, seats) != self._shown:
            self.redraw()
        self._shown = waiting, seats

    def _show_change(self, fresh_lines: int) -> None:
        """What the status line said of an earlier action goes. A warning stays until it is read."""
        state, before = self.state, self.state.log
        state.fresh_lines = fresh_lines
        state.reload()
        if state.log != before and state.message[1] not in ("warn", "bad"):
            state.say("")

    def _call_ended(self, open_call: OpenCall, end: Report | Refused) -> None:
        state, call = self.state, open_call.call
        if call.verb.reach != "changes":
            return
        if state.phones_here:
            self._show_change(len(end.lines) if isinstance(end, Report) else 0)
        runner = getattr(self.app.screen, "runner", None)
        if isinstance(end, Refused):
            if not call.by or is_about_a_file(end):  # a player hears their own refusals
                state.say(f"! {end}", "bad")
        elif runner and state.phones_here and call.verb.name == "end":
            runner.follow_fights_end(end.lines)
        elif not (runner and runner.shows_log and state.phones_here):
            # A player's deed is told by how it began. The GM's own is told by how it ended.
            lines = end.lines[:2] if call.by else end.lines[-3:]
            state.say(" · ".join(line.signed for line in lines), lines[-1].tone if lines else "")

    def _crashed(self, error: BaseException) -> None:
        self.state.say(f"! A phone's request failed. {crashes.report(error)}", "bad")
