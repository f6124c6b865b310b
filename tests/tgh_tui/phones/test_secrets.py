"""What the GM hides reaches no phone, in any response or event."""

import json
import re
from contextlib import suppress
from itertools import count
from random import Random

import msgspec
import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.engine import port
from rules.verbs.call import read_line
from saves.home import Home
from tests import random_play
from tests.random_play import LONG, adventure
from tests.rules.views.test_players import BUSY, planted
from tests.screens.player import Player
from tests.table import Table
from tests.tgh_tui.phones.phone import SERVE, Phone, cards_in, deeds_in
from tgh_tui.cli.verbs import VERBS
from tgh_tui.phones import guards, requests
from tgh_tui.phones.table import SharedTable

SECRET = re.compile(r"(?i)marker|(?<![0-9a-f])79[01][0-9](?![0-9a-f])")
_GM_VERBS = [verb for verb in BUSY if verb.name not in ("new", "copy", "gain", "condition")]


def random_request(random, parts):
    """A tap on something that the phone shows, mostly in a fight's way."""
    question = parts["me"]["question"]
    if question and random.random() < 0.9:
        reply = {"text": random.choice(["", "", "1", "20", "3 4", "Odo", "Beggar", "Goblin"])}
        if question["options"] and random.random() < 0.8:
            reply = {"picked": [random.randrange(len(question["options"]))]}
        return {"type": "answer", "question": question["number"], "reply": reply}
    if random.random() < 0.08 or not parts["sheet"]:
        return {"type": random.choice(["undo", "cancel"])}
    warlike = [
        deed
        for card in cards_in(parts)
        if card.get("id", "").startswith(("move", "spell", "feature"))
        for deed in card.get("deeds", ())
    ]
    deed = random.choice(warlike if warlike and random.random() < 0.7 else deeds_in(parts))
    return {"type": "deed", "deed": deed["id"], "own_dice": random.random() < 0.5}


def gm_acts(random, server):
    """Answers what waits on them, or does something and passes its rolls out."""
    calls = server.calls
    with suppress(Refused):
        if waiting := calls.for_gm():
            calls.answer_as_gm(waiting[0], random_play.answer(random, waiting[0].asked.question))
        else:
            line = random_play.command(random, server.party, _GM_VERBS)
            calls.pass_out(read_line(line, VERBS, attended=True))
        return
    for each in calls.for_gm()[:1]:
        calls.drop(each, Refused("The GM says no."))


@pytest.mark.parametrize("seed", range(LONG))
@pytest.mark.parametrize("shows_odds", [False, True], ids=["", "odds"])
@pytest.mark.parametrize("game", GAMES)
def test_no_response_or_event_has_a_marker(tmp_path, monkeypatch, game, shows_odds, seed):
    monkeypatch.setattr(guards, "REQUESTS_AT_ONCE", 10**6)
    start, home, random = planted(game), Home(tmp_path), Random(f"{game}{shows_odds}{seed}")
    home.remember(home.create(start.do("reveal Plain").party, start.lines))
    gm = Player(tmp_path, "note MARKER").command(SERVE).press("escape")
    server = gm.state.phones
    server.seating.kept.shows_odds = shows_odds
    phones = [*(Phone(gm, c.name) for c in start.party.characters), Phone(gm)]
    phones[-1].send("pick", is_watching=True)
    for _ in range(70):
        phone = random.choice(phones).caught_up()
        if random.random() < 0.3:
            gm.run(lambda: gm_acts(random, server))
        else:
            phone.post(phone.body(**random_request(random, phone.parts)))
    for phone in phones:
        for path in ("/", "/api/shop", "/api/rules", "/api/rules?words=mark", "/api/rule?id=x"):
            phone.caught_up().get(path)
    heard = [text.replace(server.address, "") for phone in phones for text in phone.heard]
    assert len(heard) > 150
    assert not [m.string[m.start() - 150 : m.end() + 50] for m in map(SECRET.search, heard) if m]
    assert not list(home.reports_folder.glob("*"))


def heard_in(folder, party, seed, monkeypatch):
    """All that the phones are sent, as their players tap away with the GM doing nothing."""
    dice, random, home = count(), Random(seed), Home(folder)
    monkeypatch.setattr(port, "random", type("", (), {"Random": lambda _: Random(next(dice))}))
    table, heard = SharedTable(home, home.create(party), has_gm=False), []
    for character in party.characters:
        table.seating.join("Phone")
        table.seating.assign(table.seating.seats[-1], character.name)
    for number in range(60):
        seat = random.choice(table.seating.seats)
        parts = json.loads(msgspec.json.encode(table.parts_for(seat)))
        body = random_request(random, parts) | {"id": str(number), "run": parts["me"].pop("run")}
        heard += [parts, table.handle(seat, msgspec.convert(body, requests.AnyRequest))]
    return heard


@pytest.mark.parametrize("seed", range(6 * LONG))
@pytest.mark.parametrize("game", GAMES)
def test_an_ambush_changes_nothing_that_a_phone_is_sent(tmp_path, monkeypatch, game, seed):
    calm = Table(party=adventure(game))
    if calm.party.fight:
        calm.do("end")
    ambush = Table(party=calm.party).do(
        "foe 2 ghoul" if game == "green-hack" else "foe 2 skeleton", "foe goblin"
    )
    without, beside = (
        heard_in(tmp_path / str(n), t.party, seed, monkeypatch)
        for n, t in enumerate((calm, ambush))
    )
    for one, other in zip(without, beside, strict=True):
        assert one == other
