"""What the server refuses."""

import asyncio

import pytest

from rules.base.errors import Refused
from rules.base.reports import Offer
from saves.phones import seats
from tests.tgh_tui.phones.phone import Phone, serving
from tgh_tui.phones import guards

READS = ("/", "/api/here", "/api/events", "/api/shop", "/api/rules", "/api/rule?id=x", "/page.js")


@pytest.fixture
def gm(tmp_path):
    return serving(tmp_path)


def test_nothing_is_served_without_the_code(gm):
    stranger = Phone(gm, joins=False)
    assert {stranger.get(path).status_code for path in READS} == {401, 404}
    assert stranger.post({}).status_code == 401
    stranger.client.cookies.update(dict.fromkeys(Phone(gm).client.cookies, "forged"))
    assert stranger.get("/api/here").status_code == 401
    for secret in ("Brann", gm.state.party.name, "<script"):
        assert not any(secret in text for text in stranger.heard)


@pytest.mark.parametrize("typed", ["{0}{1}", " {0} {1} ", "{0}-{1}"])
def test_the_code_as_people_type_it_is_traded_for_a_cookie(gm, typed, tmp_path):
    phone, code = Phone(gm, joins=False), gm.state.phones.seating.kept.code
    response = phone.get("/", params={"code": typed.format(code[:3].lower(), code[3:])})
    cookie = response.headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    assert (response.headers["location"], phone.get("/").status_code) == ("/", 200)
    token = next(iter(phone.client.cookies.values()))
    assert not any(token in file.read_text() for file in (tmp_path / "phones").iterdir())


def test_after_a_few_guesses_even_the_right_code_waits_but_the_joined_play_on(gm):
    joined, guesser = Phone(gm, "Brann"), Phone(gm, joins=False)
    answers = [guesser.get(f"/00000{n}").status_code for n in range(7)]
    assert answers == [401] * guards.WRONG_CODES_A_MINUTE + [429] * 2
    assert guesser.get(gm.state.phones.url).status_code == 429
    assert not joined.tap("STR")


def test_an_allowance_comes_back_with_time(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(guards.time, "monotonic", lambda: now[0])
    allowance = guards.Allowance(2, 0.5)
    allowance.spend("a"), allowance.spend("a")
    assert (allowance.is_spent("a"), allowance.is_spent("b")) == (True, False)
    now[0] += 2
    assert not allowance.is_spent("a")


def test_another_sites_name_or_origin_is_refused(gm):
    phone = Phone(gm, "Brann")
    port, body = gm.state.phones.port, phone.body("deed", deed=phone.deed("STR")["id"])
    assert phone.get("/", headers={"host": f"rebound.example:{port}"}).status_code == 403
    assert phone.get("/api/shop", headers={"origin": "http://other.example"}).status_code == 403
    for origin in ({}, {"origin": "null"}, {"origin": "http://127.0.0.1:1"}):
        assert phone.request("POST", "/api/do", json=body, headers=origin).status_code == 403
    assert "tests STR" not in gm.text


def test_every_response_is_locked_down(gm):
    phone = Phone(gm, "Brann")
    for response in map(phone.get, ("/", "/api/shop", "/no/such/page")):
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert response.headers["cache-control"] == "no-store"
    assert "http" not in phone.get("/").text.replace("http://www.w3.org/2000/svg", "")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff{",
        b"[" * 100_000,
        b'{"type": "run", "id": "1", "run": ""}',
        b'{"type": "deed", "id": "1", "run": "", "deed": "x", "who": "Odo"}',
        b'{"type": "make", "id": "1", "run": "", "name": "\\ud800"}',
    ],
    ids=range(6),
)
def test_a_malformed_request_is_refused(gm, content):
    phone = Phone(gm, "Brann")
    sent = phone.request("POST", "/api/do", content=content, headers={"origin": phone.origin})
    assert sent.status_code == 400


def test_size_and_rate_are_limited(gm):
    phone, other = Phone(gm, "Brann"), Phone(gm, "Odo")
    assert phone.post({"id": "x" * guards.REQUEST_BYTES}).status_code == 413
    burst = lambda: asyncio.gather(*(phone.client.get("/api/here") for _ in range(99)))  # noqa: E731
    assert 429 in {response.status_code for response in gm.run(burst)}
    assert other.get("/api/here").status_code == 200


def test_a_phones_oldest_stream_makes_way(gm):
    phones = [Phone(gm)]
    for _ in range(guards.STREAMS_A_PHONE):
        phones.append(Phone(gm, joins=False))
        phones[-1].client.cookies.update(phones[0].client.cookies)
        phones[-1].connect()
    phones[0].until(lambda: not phones[0].is_listening)
    assert all(phone.is_listening for phone in phones[1:])


def test_a_full_table_drops_a_phone_that_is_away_and_else_refuses(gm, monkeypatch):
    monkeypatch.setattr(seats, "MOST_PHONES", 2)
    Phone(gm, "Brann")
    away = Phone(gm)
    away.disconnect()
    away.until(lambda: sum(gm.state.phones.seating.connected.values()) == 1)
    Phone(gm)
    assert away.get(gm.state.phones.url).status_code == 503


def test_a_phone_runs_only_its_own_deeds(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    assert "no longer on your sheet" in odo.send("deed", deed=brann.deed("Sword", "Drop")["id"])
    assert "Pick a character" in Phone(gm).send("deed", deed=brann.deed("STR")["id"])
    for offer in (Offer("", "earn", {"who": "Odo"}), Offer("", "damage", {"who": "Brann"})):
        with pytest.raises(Refused, match="cannot"):
            gm.state.phones.calls.start("Odo", offer)


def test_a_question_is_answered_only_by_the_phone_that_has_it(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    brann.tap("HP", "Take damage")
    assert odo.send("answer", question=brann.question["number"], reply={"text": "19"})
    assert gm["Brann"]["hp"] == 20
