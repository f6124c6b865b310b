"""What every request must get past, and the limits on them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Container, Hashable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

REQUEST_BYTES = 512 * 1024  # room for the longest notes
REQUEST_SECONDS = 10  # to send its headers, and again its body
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 10, 40  # from each phone, and from each stranger's address
WRONG_CODES_A_MINUTE, WRONG_CODES_IN_ALL = 5, 30
STREAMS_A_PHONE = 3
CONNECTIONS = 200
_MOST_REMEMBERED = 1_000


class Allowance:
    """So many at once for each sender, coming back at a steady rate."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._seconds_each = at_once, 1 / a_second
        self._whole_again: dict[Hashable, float] = defaultdict(float)

    def is_spent(self, sender: Hashable = "") -> bool:
        owed = self._whole_again.get(sender, 0) - time.monotonic()
        return owed > (self._at_once - 1) * self._seconds_each

    def spend(self, sender: Hashable = "") -> None:
        now, whole_again = time.monotonic(), self._whole_again
        if len(whole_again) > _MOST_REMEMBERED:
            for other in [other for other, when in whole_again.items() if when < now]:
                del whole_again[other]
        whole_again[sender] = max(now, whole_again[sender]) + self._seconds_each


class PromptRequestsOnly(H11Protocol):
    """uvicorn would wait for ever for a request's headers, as from a phone that fell asleep."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_a_request()

    def on_response_complete(self) -> None:
        self._expect_a_request()
        super().on_response_complete()

    def _expect_a_request(self) -> None:
        self.loop.call_later(REQUEST_SECONDS, self._close_if_still_at, self.cycle)

    def _close_if_still_at(self, last_request: object) -> None:
        if self.cycle is last_request:
            self.transport.close()


class OwnSiteOnly:
    """Refuses what another site's page sends, and locks down every response."""

    def __init__(self, app: ASGIApp, hosts: Container[str], content_policy: str) -> None:
        self.app, self.hosts = app, hosts
        self.headers = {
            "content-security-policy": content_policy,
            "x-content-type-options": "nosniff",
            "referrer-policy": "same-origin",
            "cross-origin-resource-policy": "same-origin",
            "cache-control": "no-store",
        }

    def _is_ours(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # A browser names the origin of every POST, and of any GET that another site could read.
        origin = headers.get("origin", f"http://{host}" if scope["method"] == "GET" else "")
        return host in self.hosts and origin.lower() == f"http://{host}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_locked_down(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self.headers)
            await send(message)

        refusal = PlainTextResponse("Use the address on the GM's screen.", 403)
        await (self.app if self._is_ours(scope) else refusal)(scope, receive, send_locked_down)
