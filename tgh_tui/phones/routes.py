"""The web application: joining, the page, its stream of changes, and its requests."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

import msgspec
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from rules.base.errors import Refused
from rules.base.text import clean
from saves.phones.seats import CODE_LENGTH, Seat
from tgh_tui.phones import documents, guards, requests, table_pages
from tgh_tui.phones.scene import Parts
from tgh_tui.phones.table import SharedTable

HEARTBEAT_SECONDS = 10
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_DEVICES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Mobile": "Phone"}
_read_request = msgspec.json.Decoder(requests.AnyRequest).decode
Handler = Callable[[Request, Seat], Awaitable[Response]]


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _refusal(text: str, status: int = 200) -> Response:
    return _json({"refused": text}, status)


def _address_of(request: Request) -> str:
    return request.client.host if request.client else ""


class Site:
    def __init__(self, table: SharedTable) -> None:
        self.table, self.seating = table, table.seating
        self.has_been_reached = self.is_closing = False
        self._cookie = f"tgh-{re.sub('[^a-z0-9]', '', self.seating.name)[:16]}"
        self._requests = guards.Allowance(guards.REQUESTS_AT_ONCE, guards.REQUESTS_A_SECOND)
        self._guesses, self._all_guesses = (
            guards.Allowance(most, most / 60)
            for most in (guards.WRONG_CODES_A_MINUTE, guards.WRONG_CODES_IN_ALL)
        )
        self._streams = WeakKeyDictionary[Seat, list[asyncio.Event]]()
        api = {"here": self.here, "events": self.events, "shop": self.shop}
        api |= {"rules": self.rules, "rule": self.rule}
        self.app = Starlette(
            routes=[
                *(Route(f"/api/{name}", self._seated(handler)) for name, handler in api.items()),
                Route("/api/do", self._seated(self.do), methods=["POST"]),
                Route("/", self.front),
                Route("/{code}", self.front),
            ]
        )

    def _seat_of(self, request: Request) -> Seat | None:
        return self.seating.seat_with(request.cookies.get(self._cookie, ""))

    def _is_too_quick(self, request: Request, seat: Seat | None) -> bool:
        sender = seat.digest if seat else _address_of(request)
        if self._requests.is_spent(sender):
            return True
        self._requests.spend(sender)
        return False

    def _seated(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            seat = self._seat_of(request)
            if self._is_too_quick(request, seat):
                return _refusal("Too many requests. Wait a moment.", 429)
            if seat is None:
                return _refusal("Join with the code first.", 401)
            try:
                return await handler(request, seat)
            except Refused as refusal:
                return _refusal(str(refusal))

        return endpoint

    async def front(self, request: Request) -> Response:
        """The page for a phone that has joined, and for any other the form that takes the code."""
        seat, self.has_been_reached = self._seat_of(request), True
        in_path = request.path_params.get("code", "")
        code = in_path or request.query_params.get("code", "")
        if self._is_too_quick(request, seat):
            return HTMLResponse(documents.join_form("Too many requests. Wait a moment."), 429)
        if in_path and len(in_path) != CODE_LENGTH:  # such as an icon, which is no guess
            return HTMLResponse(documents.join_form(), 404)
        if seat:
            return RedirectResponse("/", 303) if code else HTMLResponse(documents.TABLE)
        return self._join(request, code) if code else HTMLResponse(documents.join_form(), 401)

    def _join(self, request: Request, code: str) -> Response:
        address, agent = _address_of(request), request.headers.get("user-agent", "")
        if self._guesses.is_spent(address) or self._all_guesses.is_spent():
            return HTMLResponse(documents.join_form("Too many wrong codes. Wait a minute."), 429)
        if not self.seating.is_code(code):
            self._guesses.spend(address)
            self._all_guesses.spend()
            return HTMLResponse(documents.join_form("That is not the code."), 401)
        try:
            token = self.seating.join(next((d for w, d in _DEVICES.items() if w in agent), "Phone"))
        except Refused:
            return HTMLResponse(documents.join_form("There is no room. Ask the GM."), 503)
        self.table.tell_everyone()
        response = RedirectResponse("/", 303)
        # Lax, since a browser holds a Strict cookie back from a link that the camera opened.
        response.set_cookie(self._cookie, token, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return response

    async def here(self, request: Request, seat: Seat) -> Response:
        return _json({})

    async def shop(self, request: Request, seat: Seat) -> Response:
        return _json(self.table.own_pages(seat).shop)

    async def rules(self, request: Request, seat: Seat) -> Response:
        words = clean(request.query_params.get("words", "")[:100])
        return _json(table_pages.found_rules(self.table.scene.handout, words))

    async def rule(self, request: Request, seat: Seat) -> Response:
        return _json(table_pages.rule(self.table.scene.handout, request.query_params.get("id", "")))

    async def do(self, request: Request, seat: Seat) -> Response:
        length = request.headers.get("content-length", "")
        if not length.isdecimal() or int(length) > guards.REQUEST_BYTES:
            return _refusal(f"A request takes up to {guards.REQUEST_BYTES // 1024} KB.", 413)
        try:
            sent = _read_request(await asyncio.wait_for(request.body(), guards.REQUEST_SECONDS))
        except (ValueError, msgspec.DecodeError, RecursionError, ClientDisconnect, TimeoutError):
            return _refusal("That request cannot be read. Reload the page.", 400)
        if seat not in self.seating.seats:  # it was removed while the body came
            return _refusal("Join with the code first.", 401)
        return _refusal(self.table.handle(seat, sent))

    async def events(self, request: Request, seat: Seat) -> Response:
        return StreamingResponse(self._changes(seat), media_type="text/event-stream")

    async def _changes(self, seat: Seat) -> AsyncIterator[bytes]:
        """Everything at first, and then whichever parts have changed. Nothing is ever queued."""
        table, streams, woken = self.table, self._streams.setdefault(seat, []), asyncio.Event()
        streams[:] = [*streams, woken][-guards.STREAMS_A_PHONE :]  # the oldest is likely dead
        self._count_streams(seat)
        table.listeners.add(woken.set)
        sent: Parts = {}
        try:
            while woken in streams and seat in self.seating.seats and not self.is_closing:
                is_heartbeat, parts = not woken.is_set(), table.parts_for(seat)
                woken.clear()
                changed = {name: part for name, part in parts.items() if sent.get(name) != part}
                sent |= changed
                if changed or is_heartbeat:
                    yield b"data: %b\n\n" % msgspec.json.encode(changed)
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await woken.wait()
        finally:
            table.listeners.discard(woken.set)
            streams[:] = [other for other in streams if other is not woken]
            self._count_streams(seat)

    def _count_streams(self, seat: Seat) -> None:
        self.seating.connected[seat] = len(self._streams[seat])
        self.table.tell_everyone()
