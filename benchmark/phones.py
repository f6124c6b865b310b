"""Six phones on loopback: the page's size, how soon a change reaches them, and what they cost."""

import re
import select
import socket
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from statistics import median
from time import perf_counter
from typing import Any

import msgspec

from benchmark.parties import LARGE, USUAL, Size
from benchmark.programs import CHANGES, USUAL_KEYS, App
from benchmark.report import Figure, ratio
from benchmark.run import Run
from benchmark.terminal import ENTER, ESCAPE, Failed

_PHONES, _PAGE_GOAL, _PATIENCE = 6, 60_000, 10


class Phone:
    def __init__(self, address: str, code: str, character: str) -> None:
        self.http = HTTPConnection(address)
        self.headers = {"Origin": f"http://{address}"}
        self.http.request("GET", f"/{code}")
        with self.http.getresponse() as joined:
            self.headers["Cookie"] = joined.headers["set-cookie"].partition(";")[0]
        self.page = self._request("GET", "/")
        self.stream = socket.create_connection((self.http.host, self.http.port))
        lines = f"Host: {address}\r\nCookie: {self.headers['Cookie']}"
        self.stream.sendall(f"GET /api/events HTTP/1.1\r\n{lines}\r\n\r\n".encode())
        self.parts: dict[str, Any] = {}
        self._unread, self._sent = b"", 0
        self.wait_for(b'"me"')
        self.send("pick", character=character)
        self.wait_for(b'"sheet":{')

    def close(self) -> None:
        self.stream.close()
        self.http.close()

    def _request(self, method: str, path: str, body: bytes | None = None) -> bytes:
        self.http.close()  # the server lets an idle connection go
        self.http.request(method, path, body, self.headers)
        return self.http.getresponse().read()

    def send(self, type: str, **fields: object) -> None:
        self._sent += 1
        body = {"type": type, "id": str(self._sent), "run": self.parts["me"]["run"], **fields}
        reply = msgspec.json.decode(self._request("POST", "/api/do", msgspec.json.encode(body)))
        if reply["refused"]:
            raise Failed(f"A phone's request was refused: {reply['refused']}")

    def _events(self, wait: float) -> list[bytes]:
        if select.select([self.stream], [], [], wait)[0]:
            self._unread += self.stream.recv(1 << 20)
        *events, self._unread = self._unread.split(b"\n\n")
        return [event.partition(b"data: ")[2] for event in events]

    def _take(self, events: list[bytes]) -> None:
        for event in events:
            self.parts |= msgspec.json.decode(event)

    def wait_for(self, part: bytes) -> float:
        """The moment at which a whole event with this in it had arrived."""
        deadline = perf_counter() + _PATIENCE
        while perf_counter() < deadline:
            events, now = self._events(_PATIENCE), perf_counter()
            self._take(events)
            if any(part in event for event in events):
                return now
        raise Failed(f"No event with {part!r} reached a phone.")

    def drain(self) -> None:
        while events := self._events(0):
            self._take(events)


def _joined(app: App, stack: ExitStack) -> list[Phone]:
    app.type(":serve --host 127.0.0.1 --port 0")
    app.press(ENTER, "with the code")
    found = re.search(r"(?s)http://(\S+).*with the code (\w+) (\w+)", app.text)
    assert found
    app.press(ENTER, "Never")  # so that a key does the same work as with the phones off
    app.press(f"jj{ENTER}", "never")
    names = [character.name for character in app.disk.save.load().characters[:_PHONES]]
    phones = [stack.enter_context(closing(Phone(found[1], found[2] + found[3], n))) for n in names]
    app.press(ESCAPE, f"{_PHONES} phones")
    return phones


def _last_arrival(phones: list[Phone], part: bytes) -> float:
    return max(phone.wait_for(part) for phone in phones)


def _timed(run: Run, game: str, size: Size) -> tuple[dict[str, float], int]:
    taken = defaultdict[str, list[float]](list)
    with (
        run.bare() as bare,
        run.app(game, size) as off,
        run.app(game, size) as on,
        ExitStack() as stack,
    ):
        phones, listener = _joined(on, stack), stack.enter_context(ThreadPoolExecutor(1))
        tapper = phones[0]
        for _ in range(run.times(12)):
            for change in map(CHANGES.__getitem__, USUAL_KEYS):
                taken["bare"].append(bare.key())
                taken["off"].append(off.by_keys(change))
                taken["on"].append(on.by_keys(change))
                for phone in phones:
                    phone.drain()
            arrival, began = listener.submit(_last_arrival, phones, b'"table"'), perf_counter()
            on.press("w")
            taken["key"].append(arrival.result() - began)
            cards = (card for group in tapper.parts["sheet"]["groups"] for card in group["cards"])
            test = next(d for c in cards for d in c.get("deeds", ()) if d["label"][:5] == "Test ")
            began = perf_counter()
            tapper.send("deed", deed=test["id"])
            taken["tap"].append(_last_arrival(phones, b'"log"') - began)
            on.painted("")
            time.sleep(0.1)  # within its allowance of requests
        return {name: median(each) for name, each in taken.items()}, len(tapper.page)


def phones(run: Run) -> Iterator[Figure]:
    for game in run.games:
        for size, label in ((USUAL, "6 characters, 20 foes"), (LARGE, "60 characters, 200 foes")):
            taken, page = _timed(run, game, size)
            for how, name in (("The GM's key", "key"), ("A phone's tap", "tap")):
                measure = f"{how} reaches six phones: {label}"
                yield ratio(measure, game, 20, taken[name], taken["bare"])
            measure = f"The GM's key with six phones, beside none: {label}"
            yield ratio(measure, game, 1.3, taken["on"], taken["off"])
    yield Figure(
        "The phone's whole page", "", "under 60 KB", f"{page / 1000:.1f} KB", page < _PAGE_GOAL
    )
