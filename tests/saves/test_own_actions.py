from random import Random

import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.verbs.call import read_line
from saves.home import Home
from saves.own_actions import MOST_STEPS
from saves.session import Session
from tests.random_play import LONG, VERBS, command
from tests.saves.shared_table import SharedTable
from tgh_tui.cli import history
from tgh_tui.exports import markdown


@pytest.fixture
def t(home):
    return SharedTable(home)


def refusal(t, by):
    before = t.save.path.read_bytes()
    assert t.session.own_latest(by) == ""
    with pytest.raises(Refused) as caught:
        t.session.undo_own(by)
    assert t.save.path.read_bytes() == before
    return str(caught.value)


def test_the_log_and_the_gms_undo_say_who_did_it(t):
    t.do("earn Odo 1").do("pay Brann 1", by="Brann")
    report = history.log(t.session, read_line("show", VERBS))
    assert report.data["by"][-2:] == ["", "Brann"]
    assert report.sections[0].rows[-1].cells[1].endswith("(by Brann)")
    assert "by Brann" in markdown.log("Crypt", t.save.log())
    assert t.session.travel("undo").lines[0].text == "Undid: Brann's action"
    assert t.session.travel("redo").data["redone"][0] == "Brann's action"


@pytest.mark.parametrize(
    "later",
    [
        "light Odo torch",
        "damage Brann 3",
        "next",
        "wait 1 turn",
        "test Odo STR",
        "give Odo Brann holy symbol",
        "end --yes",
    ],
)
def test_a_purchase_is_taken_back_past_what_does_not_rest_on_it(t, home, later):
    t.do("buy Brann mirror", by="Brann").do(f"{later} --seed 1")
    assert t.session.own_latest("Brann").startswith("Brann buys")
    with_it = t.session.load()
    t.session.undo_own("Brann")
    assert (
        t.session.load().everyone
        == SharedTable(Home(home.root.parent / "without"))
        .do(f"{later} --seed 1")
        .session.load()
        .everyone
    )
    t.session.travel("undo")
    assert t.session.load() == with_it


@pytest.mark.parametrize(
    ("deed", "later", "reason"),
    [
        ("attack Brann ghoul 2 --dice 11,2", ["attack Pim ghoul 2 --dice 5,1"], "Pim attacks"),
        ("attack Brann ghoul 2 --dice 11,2", ["damage ghoul 2 1", "heal ghoul 2 1"], "rests"),
        ("attack Brann ghoul 2 --dice 11,2", ["next"], "the go has passed"),
        ("attack Brann ghoul 2 --dice 20", ["next"], "the go has passed"),
        ("attack Brann ghoul 2 --dice 11,2", ["end --yes"], "the fight is over"),
        ("give Brann Odo rope", ["drop Odo rope"], "Odo drops"),
        ("give Brann Odo 1gp", ["buy Odo mirror"], "Odo buys"),
        ("stow Brann leather", ["attack goblin 1 Brann --dice 1"], "Brann defends"),
        ("test Brann DEX --dice 20", ["damage Brann 4"], "rests"),
        ("douse Brann", ["wait 1 turn"], "time has passed"),
        ("level Brann", ["set Brann STR 15"], "rests"),
    ],
)
def test_it_is_refused_once_something_rests_on_it(t, deed, later, reason):
    t.do(deed, by="Brann")
    assert t.session.own_latest("Brann")
    assert reason in refusal(t.do(*later), "Brann")


def test_a_blow_is_taken_back_past_a_blow_on_another_foe(t):
    t.do("attack Brann ghoul 2 --dice 11,2", by="Brann")
    t.do("attack Odo ghoul 1 --dice 5,1", by="Odo").session.undo_own("Brann")
    assert (t["Ghoul 2"].hp, t["Ghoul 1"].hp, t.session.load().fight.swings) == (9, 4, 1)


def test_a_bad_roll_that_is_taken_back_stays_in_the_log(t):
    t.do("test Brann DEX --dice 20", by="Brann").session.undo_own("Brann")
    rolled, taken = t.save.log(2)
    assert (taken.text, taken.by) == (f"Brann takes back: {rolled.text}", "Brann")
    assert taken.players == f"Brann takes back: {rolled.players}"


def test_only_the_latest_action_and_only_once(t):
    t.do("pay Brann 1", "drop Brann rope", by="Brann").session.undo_own("Brann")
    assert "it has been" in refusal(t, "Brann")
    for _ in range(2):  # the taking back, and then the action
        t.session.travel("undo")
        refusal(t, "Brann")
    refusal(t.do("earn Odo 1"), "Brann")


def test_nobody_elses_action_nor_a_roll_that_the_gm_called_for(t):
    t.do("pay Odo 1", by="Odo").begin("test Brann STR", asks_of={"Brann"}).say("20")
    assert "nothing to take back" in refusal(t, "Brann")


def test_a_level_takes_its_line_out_of_the_journal(t):
    t.do("level Brann", by="Brann").do("note We rest").session.undo_own("Brann")
    text = t.session.load().journal[-1].text
    assert (t["Brann"].level, "We rest" in text, "reached" in text) == (3, True, False)


def test_it_outlasts_a_restart_but_not_a_long_evening(t, home):
    t.do("pay Brann 1", by="Brann").do("earn Odo 1", "earn Pim 1")
    assert Session(Home(home.root), VERBS).own_latest("Brann") == t.save.log(3)[0].players
    refusal(t.do(*["pay Odo 0.01"] * MOST_STEPS), "Brann")


def test_it_names_no_foe_that_has_been_hidden_since(t):
    t.do("attack Brann ghoul 2 --dice 20", by="Brann").do("hide ghoul 2 --as Beggar")
    assert "Beggar" in t.session.own_latest("Brann")
    assert "Ghoul" not in t.session.undo_own("Brann").lines[0].players


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(LONG))
def test_any_action_can_be_taken_back_at_once_and_what_is_offered_later_works(home, game, seed):
    random, t, taken = Random(f"{game} {seed}"), SharedTable(home, game), 0
    for _ in range(200):
        before, by = t.session.load(), random.choice("ABC")
        line = command(random, before)
        try:
            report = t.session.run(read_line(line, VERBS, by=by))
        except Refused:
            continue
        if report.lines and random.random() < 0.3:
            t.session.undo_own(by)
            assert t.session.load() == before, line
        elif t.session.own_latest(other := random.choice("ABC".replace(by, ""))):
            t.session.undo_own(other)
            taken += 1
    assert taken > 5


def test_ending_a_go_stands_once_it_has_made_another_character_roll(t):
    t.do("turn Odo").do("next", by="Odo").session.undo_own("Odo")
    t.do("attack ghoul 1 Ysolde --dice 19,1,3,3,19 --yes").do("next --dice 3", by="Odo")
    assert "Ysolde resists paralysis" in t.save.log(2)[0].text
    assert "someone else has rolled" in refusal(t, "Odo")
