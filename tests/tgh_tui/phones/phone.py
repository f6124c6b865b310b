"""A phone without a browser, joined over loopback to the real app."""

import asyncio
import json
from contextlib import suppress
from itertools import count

import httpx

from tests.screens.player import Player

JOINED = []  # closed after each test
SERVE = "serve --host 127.0.0.1 --port 0"
PARTY = (
    "new Brann --class warrior --hp 20 --stats 16,12,14,9,10,11 --gold 50 --bare",
    "new Odo --class cleric --hp 10 --stats 11,9,13,10,15,12 --gold 50 --bare --spell cure light",
    "gain Brann sword",
    "equip Brann sword",
)
_IDS = count()


def serving(folder, *lines, **options):
    return Player(folder, *(lines or PARTY), **options).command(SERVE).press("escape")


def cards_in(parts):
    sheet = parts["sheet"]
    groups = [*sheet["groups"], *parts["gear"], *parts["magic"], *parts.get("shop", ())]
    return [sheet["hp"], sheet["ac"], *(card for group in groups for card in group["cards"])]


def deeds_in(parts):
    loose = filter(None, (parts["sheet"]["end_go"], parts["sheet"]["write"]))
    return [*(deed for card in cards_in(parts) for deed in card.get("deeds", ())), *loose]


class Phone:
    def __init__(self, gm, character=None, joins=True):
        self.gm, self.server = gm, gm.state.phones
        self.origin = f"http://{self.server.address}"
        self.client = httpx.AsyncClient(base_url=self.origin, trust_env=False, verify=False)
        self.parts, self.heard, self._listening = {}, [], None
        JOINED.append(self)
        if joins:
            self.get(self.server.url)
            self.connect()
        if character:
            assert not self.send("pick", character=character)

    def close(self):
        self.disconnect()
        self.gm.run(self.client.aclose)

    def request(self, method, path, **options):
        response = self.gm.run(lambda: self.client.request(method, path, **options))
        self.heard.append(f"{response.headers} {response.text}")
        return response

    def get(self, path, **options):
        return self.request("GET", path, **options)

    async def _listen(self):
        with suppress(httpx.HTTPError):
            async with self.client.stream("GET", "/api/events", timeout=None) as response:
                async for line in response.aiter_lines():
                    if line.startswith("data: "):
                        self.heard.append(line)
                        self.parts |= json.loads(line[6:])

    def connect(self):
        self.parts = {}
        self._listening = self.gm.run(lambda: [asyncio.create_task(self._listen())])[0]
        return self.until(lambda: self.parts)

    def disconnect(self):
        if self._listening:
            self._listening.cancel()
            self.gm.run(lambda: asyncio.wait([self._listening]))
            self._listening = None

    @property
    def is_listening(self):
        return not self._listening.done()

    def until(self, holds):
        async def wait():
            async with asyncio.timeout(20):
                while not holds():
                    await asyncio.sleep(0.002)

        self.gm.run(wait)
        return self

    def caught_up(self):
        """Until it has all that the server would now send."""
        self.server.take_changes()
        seat = self.server.seating.seat_with(next(iter(self.client.cookies.values())))
        parts = self.server.table.parts_for
        return self.until(
            lambda: all(self.parts[k] == json.loads(bytes(v)) for k, v in parts(seat).items())
        )

    def body(self, type, **fields):
        return {"type": type, "id": str(next(_IDS)), "run": self.me["run"], **fields}

    def post(self, body):
        return self.request("POST", "/api/do", json=body, headers={"origin": self.origin})

    def send(self, type, **fields):
        """Returns why it was refused, if it was."""
        refused = self.post(self.body(type, **fields)).json()["refused"]
        self.caught_up().gm.send()
        return refused

    @property
    def me(self):
        return self.parts["me"]

    @property
    def question(self):
        return self.caught_up().me["question"]

    @property
    def news(self):
        return "\n".join(line["text"] for line in self.caught_up().me["news"]["lines"])

    def card(self, name):
        self.caught_up()
        return next(card for card in cards_in(self.parts) if card["name"].startswith(name))

    def deed(self, card, label=""):
        return next(d for d in self.card(card)["deeds"] if d["label"].startswith(label))

    def tap(self, card, label="", own_dice=False):
        return self.send("deed", deed=self.deed(card, label)["id"], own_dice=own_dice)

    def shop(self):
        self.parts["shop"] = self.get("/api/shop").json()
        return self

    def answer(self, text=None, pick=None):
        question, reply = self.question, {"text": text}
        if pick:
            labels = [option["label"] for option in question["options"]]
            reply = {"picked": [labels.index(pick)]}
        return self.send("answer", question=question["number"], reply=reply)
