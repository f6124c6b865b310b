"""Serving one party's phones, on the event loop that is already running."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import segno
import uvicorn

from rules.base.errors import Refused
from rules.base.quantities import read_number
from rules.model.party import Party
from saves.home import Home
from saves.save import Save
from saves.session import Session
from tgh_tui.phones import addresses, documents, guards
from tgh_tui.phones.routes import Site
from tgh_tui.phones.table import SharedTable

_POLL_SECONDS = 0.1  # for changes that another tgh makes
_QUIET_ZONE = 2
_NO_NETWORK = "No phone can reach this address. Join the players' Wi-Fi, or a phone's hotspot."
_EVERY_ADDRESS = ("0.0.0.0", "::")


class _Uvicorn(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # they are the app's


class _CrashReporter(logging.Handler):
    """uvicorn would print over the app."""

    def __init__(self, report: Callable[[BaseException], object]) -> None:
        super().__init__()
        self.report = report

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and isinstance(error := record.exc_info[1], Exception):
            self.report(error)


def party_to_serve(session: Session) -> Save:
    """With no party yet there is to be one, for the players to make their characters in."""
    game = session.load().game
    session.open(session.save or session.home.first(game))
    return session.saved()


class PhoneServer:
    def __init__(
        self,
        home: Home,
        save: Save,
        options: Mapping[str, Any],
        has_gm: bool,
        on_crash: Callable[[BaseException], object],
    ) -> None:
        self.table = SharedTable(home, save, has_gm)
        self.seating, self.calls, self.save = self.table.seating, self.table.calls, save
        self.address, self.port, self.since = "", 0, 0.0
        self.is_polling = True
        self._site, self._hosts = Site(self.table), set[str]()
        self._running: list[tuple[_Uvicorn, asyncio.Task[None]]] = []
        logger = logging.getLogger("uvicorn")
        logger.handlers, logger.propagate = [_CrashReporter(on_crash)], False
        self.take_options(options)
        self._polling = asyncio.create_task(self._poll())

    @property
    def party(self) -> Party:
        return self.table.party

    @property
    def has_been_reached(self) -> bool:
        return self._site.has_been_reached or any(self.seating.connected.values())

    @property
    def warning(self) -> str:
        return _NO_NETWORK if self.seating.kept.host == addresses.LOOPBACK else ""

    @property
    def url(self) -> str:
        return f"http://{self.address}/{self.seating.kept.code}"

    def qr_rows(self) -> list[list[tuple[str, bool]]]:
        """Two of its rows to a line: each cell's character, and whether it is light on dark.

        The upper square is the cell's ground, since ink leaves gaps where lines are spaced out.
        """
        code = segno.make_qr(self.url, error="L")
        rows = [list(row) for row in code.matrix_iter(border=_QUIET_ZONE)]
        rows.append([0] * len(rows))
        pairs = zip(rows[::2], rows[1::2], strict=False)
        return [[(" ▄"[a != b], bool(a)) for a, b in zip(*pair, strict=True)] for pair in pairs]

    def other_addresses(self) -> dict[str, str]:
        return addresses.private_addresses()

    def take_options(self, options: Mapping[str, Any]) -> None:
        """Those of the verb `serve`."""
        host = options.get("host") or (self.seating.kept.host if self._running else None)
        self.listen_on(host, options.get("port"))
        if options.get("new-code"):
            self.seating.remove(self.seating.seats)
            self.tell_everyone()

    def listen_on(self, host: str | None, port: str | None = None) -> None:
        """If it is refused, whatever was being served still is."""
        kept = self.seating.kept
        host = host.strip().strip("[]") if host else addresses.usual_address(kept.host)
        number = None if port is None else read_number(port, 0, 65535)
        if self._running and host == kept.host and number in (None, self.port):
            return
        listener = addresses.listen(host, number, kept.port)
        before, (kept.host, kept.port) = (kept.host, kept.port), (host, listener.getsockname()[1])
        try:
            self.seating.keep()
        except Refused:
            listener.close()
            kept.host, kept.port = before
            raise
        self._stop_listening()
        self.port, self.since = kept.port, time.monotonic()
        self._site.has_been_reached = False
        self._name_hosts(host)
        config = uvicorn.Config(
            guards.OwnSiteOnly(self._site.app, self._hosts, documents.CONTENT_POLICY),
            http=guards.PromptRequestsOnly,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=guards.CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        server = _Uvicorn(config)
        self._running.append((server, asyncio.create_task(server.serve([listener]))))

    def _name_hosts(self, host: str) -> None:
        """Any other name in a request is some other site's, pointed at this computer."""
        names = [host]
        if host in _EVERY_ADDRESS:
            names = [*addresses.private_addresses(), *addresses.own_addresses(), addresses.LOOPBACK]
        names += ["localhost", f"{socket.gethostname().partition('.')[0]}.local"]
        port = "" if self.port == 80 else f":{self.port}"
        hosts = [f"[{name}]{port}" if ":" in name else f"{name}{port}" for name in names]
        self.address = hosts[0]
        self._hosts.clear()
        self._hosts.update(map(str.lower, hosts))

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.is_polling:
                self.take_changes()

    def take_changes(self) -> None:
        if self.table.catch_up():
            self.table.tell_everyone()

    def tell_everyone(self) -> None:
        self.table.tell_everyone()

    def _stop_listening(self) -> None:
        for server, _ in self._running:
            server.should_exit = True

    async def stop(self) -> None:
        self._site.is_closing = True
        self._polling.cancel()
        for open_call in list(self.calls.open):
            self.calls.drop(open_call)  # which keeps its dice
        self._stop_listening()
        self.table.tell_everyone()
        await asyncio.gather(*(task for _, task in self._running))
