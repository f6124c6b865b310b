"""Turning the phones on, joining, and who holds whom."""

import json
import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest
import segno

from saves.phones import resuming
from tests.screens.player import Player, open_session
from tests.tgh_tui.phones.phone import JOINED, PARTY, SERVE, Phone, serving
from tgh_tui.phones import addresses


@pytest.fixture
def on_loopback(monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: {"127.0.0.1": "lo"})
    monkeypatch.setattr(addresses, "FIRST_PORT", 0)


def test_one_key_shows_the_qr_code_the_address_and_the_code(tmp_path, on_loopback):
    gm = Player(tmp_path, *PARTY).press(",")
    phones, code = gm.state.phones, gm.state.phones.seating.kept.code
    assert f"http://{phones.address}" in gm.text
    assert f"{code[:3]} {code[3:]}" in gm.text
    squares = []
    for line in gm.strips:
        cells = [(c, s.style) for s in line for c in s.text if s.style.bgcolor.name == "#ffffff"]
        squares += [[bool(style.reverse) for _, style in cells]]
        squares += [[bool(style.reverse) != (c == "▄") for c, style in cells]]
    wanted = segno.make_qr(phones.url, error="L").matrix_iter(border=2)
    assert list(filter(None, squares))[:-1] == [list(map(bool, row)) for row in wanted]
    assert "No phone can reach this address" in gm.text
    gm.assert_fits()


def test_when_nobody_connects_the_usual_causes_are_named(tmp_path, monkeypatch):
    gm = Player(tmp_path, *PARTY).command(SERVE)
    monkeypatch.setattr(type(gm.state.phones), "warning", "")
    gm.state.phones.since -= 60
    gm.run(gm.app.screen.redraw)
    assert all(cause in gm.send().text for cause in ("firewall", "guest", "VPN"))


@pytest.mark.parametrize(
    ("own", "chosen"),
    [
        ({"172.17.0.1": "docker0", "10.8.0.2": "tun0", "10.0.0.7": "wlan0"}, "10.0.0.7"),
        ({"10.0.0.7": "eth0", "169.254.3.3": "eth1", "192.168.1.9": "Wi-Fi"}, "192.168.1.9"),
        ({"127.0.0.1": "lo", "93.184.216.34": "eth0", "100.100.1.1": "ts0"}, "127.0.0.1"),
    ],
)
def test_the_default_address_is_the_likeliest_private_one(monkeypatch, own, chosen):
    monkeypatch.setattr(addresses, "own_addresses", lambda: own)
    assert addresses.usual_address("") == chosen


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has all of 127.0.0.0/8.")
def test_the_gm_can_choose_another_address(tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "private_addresses", lambda: {"127.0.0.2": "wlan1"})
    gm = Player(tmp_path, *PARTY).command(SERVE).press("down down enter enter")
    assert gm.state.phones.address.startswith("127.0.0.2:")
    assert Phone(gm, "Odo").parts["sheet"]["name"] == "Odo"


def test_a_port_in_use_is_named_and_nothing_is_left_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        gm = Player(tmp_path, *PARTY)
        gm.command(f"serve --host 127.0.0.1 --port {taken.getsockname()[1]}")
    assert "is in use" in gm.text
    assert gm.state.phones is None


def test_a_character_is_on_one_phone_until_the_gm_moves_them(tmp_path):
    gm = serving(tmp_path)
    first, second = Phone(gm, "Brann"), Phone(gm)
    assert "another phone" in second.send("pick", character="Brann")
    assert "Brann" in gm.press(",").row("Phone 1")
    gm.press("down enter enter")
    assert (first.caught_up().me["character"], second.caught_up().me["character"]) == ("", "Brann")
    assert first.parts["sheet"] is None


def test_a_removed_phone_is_cut_off_and_its_code_is_no_good(tmp_path):
    gm = serving(tmp_path)
    removed, stays, url = Phone(gm, "Brann"), Phone(gm, "Odo"), gm.state.phones.url
    gm.press(", enter end enter")
    removed.until(lambda: not removed.is_listening)
    assert [removed.get(path).status_code for path in ("/", "/api/shop", url)] == [401] * 3
    assert stays.get("/").status_code == 200


def test_a_player_makes_a_character_even_in_an_empty_home(tmp_path):
    gm = Player(tmp_path).command(SERVE).press("escape")
    phone = Phone(gm)
    assert "class" in phone.send("make", name="Hild", **{"class": "nonsense"}) + phone.news
    phone.send("make", name=" Hild ", scores="15 9 12 8 10 11", **{"class": "Warrior"})
    assert phone.me["character"] == "Hild"
    assert (gm["Hild"]["level"], phone.card("STR")["value"]) == (1, "15")
    assert "Hild" in gm.text


def test_a_phone_follows_a_rename_and_lets_go_of_the_removed(tmp_path):
    gm = serving(tmp_path)
    phone = Phone(gm, "Brann")
    gm.command("rename Brann Bruna")
    assert phone.caught_up().parts["sheet"]["name"] == "Bruna"
    gm.command("remove Bruna")
    assert [c["name"] for c in phone.caught_up().parts["choices"]["characters"]] == ["Odo"]


def test_phones_stay_on_their_party_when_the_gm_opens_another(tmp_path):
    gm = serving(tmp_path)
    phone = Phone(gm, "Brann")
    gm.command("party new Villains").command("new Mordred --class thief")
    phone.tap("HP", "Take damage")
    phone.answer("3")
    assert phone.parts["sheet"]["hp"]["value"] == "17/20"
    assert not any("Mordred" in text or "Villains" in text for text in phone.heard)


def _quit(gm):
    while JOINED:
        JOINED.pop().close()
    gm.close()


def test_a_restart_brings_the_phones_back_and_refuses_what_was_in_flight(tmp_path):
    gm = serving(tmp_path)
    phone, address = Phone(gm, "Brann"), gm.state.phones.address
    cookies, late = dict(phone.client.cookies), phone.body("deed", deed=phone.deed("STR")["id"])
    _quit(gm)
    gm = Player(tmp_path)
    assert gm.state.phones.address == address
    phone = Phone(gm, joins=False)
    phone.client.cookies.update(cookies)
    assert phone.connect().me["character"] == "Brann"
    assert "restarted" in phone.post(late).json()["refused"]
    assert not any("tests STR" in line.text for line in gm.state.log)


@pytest.mark.parametrize("why", ["stopped", "long ago"])
def test_they_stay_off_once_stopped_and_on_another_day(tmp_path, why):
    gm = serving(tmp_path)
    if why == "stopped":
        gm.press(", end enter").wait(0.5)
        assert gm.state.phones is None
    _quit(gm)
    if why == "long ago":
        os.utime(tmp_path / "phones" / "serving.txt", (0, 0))
    gm = Player(tmp_path)
    assert gm.state.phones is None
    assert not resuming.was_serving_lately(gm.state.session.home)


@pytest.mark.skipif(sys.platform == "win32", reason="It is stopped with a signal.")
def test_serve_with_json_prints_one_line_and_goes_on(tmp_path):
    open_session(tmp_path, *PARTY)
    command = [sys.executable, "-m", "tgh_tui", *SERVE.split(), "--json"]
    env = os.environ | {"TGH_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            with httpx.Client(trust_env=False, follow_redirects=True) as client:
                page = client.get(url)
                assert page.status_code == 200
                with client.stream("GET", f"{page.url}api/events", timeout=20) as stream:
                    events = filter(None, stream.iter_lines())
                    assert "Brann" in next(events)
                    open_session(tmp_path, "damage Brann 7")
                    assert any("13/20" in event for event in events)
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.stdout.read(), server.wait()) == (b"", 0)


def test_the_app_imports_none_of_the_server_until_it_is_on():
    code = "import sys, tgh_tui.app, screens.dialogs.phones; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "tgh_tui.app" in modules
    assert not {"starlette", "uvicorn", "segno", "ifaddr", "tgh_tui.phones"} & set(modules.split())


@pytest.mark.parametrize("name", ["Odo", "Brann", "Kira"])
def test_typing_a_name_in_the_dialog_finds_it_and_does_nothing_else(tmp_path, name):
    gm = serving(tmp_path, *PARTY, "new Kira --class thief")
    phone, before = Phone(gm), gm.state.phones.party
    gm.press(", enter").press(" ".join(name.lower())).press("enter")
    assert phone.caught_up().me["character"] == name
    assert name in gm.row("Phone 1")
    assert gm.state.phones.party == before
    assert "app dice" in gm.text
    assert "Phone 1" not in gm.press("q").text
