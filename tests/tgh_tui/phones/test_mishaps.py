"""What goes wrong in an evening: seats that change hands, a full disk, another address."""

import asyncio
import errno
import gc
import os
import re
import sys

import pytest

from saves.phones.seats import MOST_PHONES, Seat
from tests.tgh_tui.phones.phone import PARTY, Phone, deeds_in, serving
from tests.tgh_tui.phones.test_playing import DURN, log
from tgh_tui.phones import guards

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs all of 127.0.0.0/8.")


@pytest.fixture
def gm(tmp_path):
    return serving(tmp_path)


def fill_the_disk(monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "replace", no_room)


def test_escape_puts_a_plea_off(gm):
    odo, brann = Phone(gm, "Odo").shop(), Phone(gm, "Brann").shop()
    odo.tap("Plate")
    assert "Odo asks" in gm.press(", escape").text
    assert "GM is being asked" in odo.caught_up().me["waiting"]
    brann.tap("Plate")
    gm.press(", n")
    assert brann.news == "The GM says no."
    assert "Who has joined" in gm.press(",").text
    gm.press("enter enter")
    assert "buys Plate" in odo.news


def test_a_roll_comes_back_when_its_character_is_put_down(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("test party STR").press(">")
    odo.send("pick")
    assert "Waiting for Brann" in gm.text and "and Odo" not in gm.text
    brann.send("pick")
    assert "Back with you" in gm.text


@pytest.mark.parametrize("line", ["set Brann name Bron", "remove Brann --yes"])
def test_nobody_waits_for_a_character_who_is_renamed_or_gone(gm, line):
    phone = Phone(gm, "Brann")
    phone.tap("DEX", own_dice=True)
    gm.command("test Brann STR").press(">").command(line)
    assert phone.question is None
    assert not gm.state.phones.calls.open


def test_a_plea_goes_with_the_phone_that_is_removed(gm):
    Phone(gm, "Odo").shop().tap("Plate")
    gm.command("serve --new-code")
    assert not gm.state.phones.calls.open


def test_a_name_that_is_used_again_is_held_by_one_phone(gm):
    odo, brann = Phone(gm, "Odo"), Phone(gm, "Brann")
    gm.command("remove Odo --yes")
    odo.caught_up()
    gm.command("set Brann name Odo")
    assert [phone.caught_up().me["character"] for phone in (brann, odo)] == ["Odo", ""]


def test_a_passed_roll_that_comes_to_nothing_is_kept_for_the_next_try_only(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("test party STR").press(">")
    brann.answer("17")
    gm.press(", enter escape").command("test party STR").press(">")
    assert brann.question is None
    odo.answer("3")
    assert "Brann tests STR: [17]" in log(gm)
    gm.command("test party STR").press(">")
    assert brann.question


def test_with_no_gm_at_a_screen_the_app_makes_a_roll_that_is_handed_back(gm):
    phone = Phone(gm, "Brann")
    gm.command("test Brann STR").press(">")
    gm.state.phones.calls.has_gm = False
    phone.send("cancel", question=phone.question["number"])
    assert "Brann tests STR" in phone.news


def test_a_phone_does_not_change_which_party_is_open(gm):
    phone = Phone(gm, "Brann")
    gm.command("party new Others --game ace")
    assert not phone.tap("STR")
    assert gm.state.session.home.last().load().name == "Others"


def test_on_a_full_disk_a_phone_can_join_and_the_gm_hears_why_it_cannot_act(gm, monkeypatch):
    fill_the_disk(monkeypatch)
    phone = Phone(gm, joins=False)
    assert phone.get(phone.server.url).status_code == 303
    assert not phone.connect().send("pick", character="Brann")
    phone.shop().tap("50' Rope")
    assert phone.news.endswith("The GM's screen says why.")
    assert re.search("space|full", gm.state.message[0])
    monkeypatch.undo()
    phone.tap("50' Rope")
    assert log(gm).count("buys") == 1


@only_linux
def test_at_another_address_a_player_takes_their_character_again(gm):
    before, server = Phone(gm, "Brann"), gm.state.phones
    gm.command("serve --host 127.0.0.2").press("escape")
    before.until(lambda: not before.is_listening and not server.seating.at_hand())
    assert not server.has_been_reached
    after = Phone(gm)
    assert not after.parts["choices"]["characters"][0].get("is_spent")
    assert not after.send("pick", character="Brann")
    after.disconnect()
    assert "another phone" in Phone(gm).send("pick", character="Brann")


@pytest.mark.parametrize("begun", [b"", b"GET / HTTP/1.1\r\nHost: "])
def test_a_request_that_never_comes_gives_up_its_connection(gm, monkeypatch, begun):
    monkeypatch.setattr(guards, "REQUEST_SECONDS", 0.2)
    phone = Phone(gm, "Brann")

    async def stall():
        reader, writer = await asyncio.open_connection("127.0.0.1", phone.server.port)
        writer.write(begun)
        try:
            return await asyncio.wait_for(reader.read(), 3)
        finally:
            writer.close()

    assert gm.run(stall) == b""
    assert phone.is_listening


def test_nothing_is_kept_of_a_phone_that_has_gone(gm):
    def seats():
        gc.collect()
        return sum(type(each) is Seat for each in gc.get_objects())

    before = seats()
    for _ in range(MOST_PHONES + 6):
        phone = Phone(gm)
        phone.post(phone.body("cancel"))
        phone.disconnect()
    phone.until(lambda: not any(phone.server.seating.connected.values()))
    assert seats() - before <= MOST_PHONES + 1


def test_each_of_two_foes_under_one_alias_can_be_attacked(gm):
    phone = Phone(gm, "Brann")
    for line in ("foe ogre", "foe ghoul", "hide ogre --as Monk", "hide ghoul --as Monk"):
        gm.command(line)
    gm.command("fight --dice 1,1")
    aims = [d["id"] for d in phone.card("Attack")["deeds"] if d["label"].startswith("On Monk")]
    assert len(set(aims)) == 2
    assert str(phone.parts["table"]["groups"]).count("Monk") == 2
    assert not any("Ogre" in text for text in phone.heard)


@pytest.mark.parametrize("name", ["<b>Zoë</b> & 'Co'", "李 🐉", "--help", "Phone 2", "[red]x[/]"])
def test_a_character_with_an_odd_name_is_theirs_alone(gm, name):
    phone, other = Phone(gm), Phone(gm)
    assert not phone.send("make", name=name, **{"class": "Warrior"})
    assert phone.me["character"] == name
    phone.tap("STR", own_dice=True)
    assert other.question is None
    phone.answer("3")
    assert f"{name} tests STR" in phone.news


def test_the_longest_note_can_be_written_from_a_phone(gm):
    phone, text = Phone(gm, "Brann"), ("Ω word " * 15_000)[:99_000].strip()
    phone.tap("Notes")
    assert not phone.answer(text)
    assert phone.card("Notes")["about"] == text
    assert len(phone.news) < 300


def test_the_log_says_who_ended_their_go(gm):
    phone = Phone(gm, "Brann")
    gm.command("foe goblin").command("fight --dice 1,1")
    phone.send("deed", deed=phone.caught_up().parts["sheet"]["end_go"]["id"])
    assert log(gm).endswith("Brann ends their go (by Brann)\nOdo's go")


@pytest.mark.parametrize("scores", ["12 13", "lots", "1 2 3 4 5 100"])
def test_bad_scores_are_refused_in_plain_words(gm, scores):
    phone = Phone(gm)
    refusal = phone.send("make", name="Pim", scores=scores) or phone.news
    assert not phone.me["character"]
    assert not re.search("`|--", refusal)


def test_a_negative_amount_is_refused_in_plain_words(gm):
    phone = Phone(gm, "Brann")
    phone.tap("HP", "Take damage")
    assert phone.answer("-1").endswith("Give an amount from 0 to 1,000,000,000.")


@pytest.mark.parametrize("party", [PARTY[:1], (DURN,)], ids=["green hack", "ace"])
@pytest.mark.parametrize("then", ["fight", "damage {} 500", "bench {}"])
def test_no_deed_is_answered_in_the_shells_words(tmp_path, monkeypatch, party, then):
    monkeypatch.setattr(guards, "REQUESTS_AT_ONCE", 1_000)
    name = party[0].split()[1]
    phone = Phone(serving(tmp_path, *party), name)
    phone.gm.command(then.format(name) + " --yes")
    phone.server.calls.has_gm = False
    for deed in deeds_in(phone.caught_up().parts):
        phone.post(phone.body("deed", deed=deed["id"]))
        for _ in range(4):
            if question := phone.question:
                reply = {"picked": [0]} if question["options"] else {"text": "1"}
                phone.post(phone.body("answer", question=question["number"], reply=reply))
    assert not re.findall(".{0,60}(?:`|--[a-z]).{0,30}", "\n".join(phone.heard[1:]))


def test_a_roll_made_ahead_of_its_turn_is_kept_for_the_next_try(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("test party STR").press(">")
    odo.answer("17")
    gm.press(", enter escape").command("test party STR").press(">")
    assert odo.question is None
    brann.answer("3")
    assert "Odo tests STR: [17]" in log(gm)
    gm.command("test party STR").press(">")
    assert odo.question


def test_stopping_the_phones_keeps_what_was_rolled(gm):
    brann, _ = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("test party STR").press(">")
    brann.answer("17")
    gm.run(gm.app.phones.stop)
    assert "Brann tests STR: [17]" in log(gm.command("test party STR"))
