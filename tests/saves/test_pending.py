import re
from random import Random

import pytest
from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.engine.port import THE_REST, Warned
from saves.home import Home
from saves.save import Changed
from saves.session import Session
from tests.random_play import LONG, adventure
from tests.saves.shared_table import SharedTable


@pytest.fixture
def t(home):
    return SharedTable(home)


@pytest.mark.parametrize(
    "meanwhile",
    ["earn Odo 1", "damage Brann 2", "foe ogre", "next", "remove goblin 1", "wait 1 round"],
)
def test_an_attack_goes_on_past_what_does_not_bear_on_it(t, meanwhile):
    attack = t.begin("attack Brann", "Brann").say("Ghoul 2", "11")
    t.do(meanwhile)
    assert "[11]" in attack.say("4").log
    assert t["Ghoul 2"].hp == 5


def test_two_blows_on_one_foe_both_count(t):
    first = t.begin("attack Brann ghoul 2", "Brann").say("5")
    second = t.begin("attack Odo ghoul 2", "Odo").say(True, "5")  # out of turn
    second.say("3"), first.say("4")
    assert t["Ghoul 2"].hp == 2


def test_an_undo_and_a_hand_edit_are_changes_like_any_other(t):
    attack = t.do("damage ghoul 2 3").begin("attack Brann ghoul 2", "Brann").say("11")
    t.session.travel("undo")
    t.save.path.write_bytes(t.save.path.read_bytes().replace(b"Ysolde", b"Isolde"))
    attack.say("4")
    assert (t["Ghoul 2"].hp, t["Isolde"].hp) == (5, 11)


def test_a_die_is_held_to_what_it_now_needs(t):
    test = t.begin("test Brann DEX", "Brann")
    t.do("set Brann DEX 11")  # and 1 for the Bless that is running
    assert "[12] needs 1-12, passes" in test.say("12").log


def test_a_stated_outcome_is_asked_again_for_a_new_need(t):
    test = t.begin("test Brann DEX", "Brann")
    t.do("set Brann DEX 11")  # and 1 for the Bless that is running
    assert "1-12" in test.say("n").question.hint
    assert "passes" in test.say("y").log


def test_a_new_disadvantage_adds_a_die_and_keeps_the_first(t):
    test = t.begin("test Brann DEX", "Brann")
    t.do("gain Brann anvil --load 30 --yes")
    assert test.say("3").question.text.endswith("roll d20")
    assert "[3, 17]" in test.say("17").log


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        (["damage ghoul 2 20"], "Ghoul 2 is already"),
        (["rename ghoul 2 Snag", "remove ghoul 1"], "Meanwhile:\nGhoul 1 is gone"),
        (["damage Brann 30"], "Brann is Out of Action"),
        (["drop Brann sword"], "now takes other dice"),
        (["end --yes"], "Meanwhile"),
        (["next"] * 9, "The go has passed"),
    ],
)
def test_an_attack_is_refused_for_what_bears_on_it(t, meanwhile, reason):
    attack = t.begin("attack Brann ghoul 2", "Brann").say("11")
    before = t.do(*meanwhile).session.load()
    said = attack.refusal(Changed, "4")
    assert re.search(reason, said)
    assert "So far:\nBrann attacks Ghoul 2: [11] hits" in said
    assert t.session.load() == before


def test_the_only_foe_stays_the_target_when_another_comes(t):
    t.do("remove goblins", "remove ghoul 1")
    attack = t.begin("attack Brann", "Brann").say("11")
    t.do("foe ogre")
    attack.say("4")
    assert t["Ghoul 2"].hp == 5


def test_a_refused_attack_keeps_its_dice_for_one_more_try(t):
    attack = t.begin("attack Brann ghoul 1", "Brann").say("11")
    t.do("damage ghoul 1 20")
    attack.refusal(Changed, "4")
    assert t.begin("attack Odo ghoul 2", "Odo").question
    assert "[11]" in t.begin("attack Brann ghoul 2", "Brann").log
    assert t["Ghoul 2"].hp == 5
    assert t.begin("attack Brann ghoul 2", "Brann").question


def test_the_gm_gets_their_dice_back_for_the_same_roll_only(t):
    attack = t.begin("attack Brann ghoul 1").say("11")
    t.do("damage ghoul 1 20")
    assert "needs 2-" in attack.refusal(Changed, "4")
    assert t.begin("attack Brann ghoul 2").question
    t.session.travel("undo")
    assert "[11]" in t.begin("attack Brann ghoul 1").log


@pytest.mark.parametrize("again", ["--hd 3", "--hd 1", "--hd 3 --adv"])
def test_walking_away_from_a_bad_roll_does_not_lose_it(t, again):
    defence = t.begin("defend Brann --hd 3", "Brann").say("20")
    t.session.abandon(defence.call)
    t.do("test Brann STR", "wait 1 day --yes", by="Brann")
    retry = t.begin(f"defend Brann {again}", "Brann")
    if "adv" in again:
        retry.say("20")
    assert "[20" in retry.call.so_far[0].text


def test_abandoning_a_finished_call_brings_no_dice_back(t):
    t.session.abandon(t.begin("test Brann STR", "Brann").say("3").call)
    assert t.begin("test Brann STR", "Brann").question


def test_a_chosen_item_is_taken_as_it_now_is(t):
    gift = t.begin("give Pim Odo --yes", "Pim").say("Silver Candlesticks")
    t.do("drop Pim sword", "drop Pim silver --count 1")
    gift.say("2")
    assert [t.carried(name)["Silver Candlesticks"] for name in ("Pim", "Odo")] == [1, 2]


@pytest.mark.parametrize("meanwhile", ["drop Pim silver --all", "drop Pim silver --count 2"])
def test_what_is_gone_cannot_be_given(t, meanwhile):
    gift = t.begin("give Pim Odo --yes", "Pim").say("Silver Candlesticks")
    t.do(meanwhile)
    gift.refusal(Changed, "3")
    assert "Silver Candlesticks" not in t.carried("Odo")


def test_notes_do_not_overwrite_someone_elses(t):
    notes, background = (t.begin(f"set Brann {f}", "Brann") for f in ("notes", "background"))
    t.do("set Brann notes Owes Odo")
    assert "Someone else has changed" in notes.refusal(Changed, "Mine")
    background.say("Smith")
    assert (t["Brann"].notes, t["Brann"].background) == ("Owes Odo", "Smith")


@pytest.mark.parametrize(("game", "name"), [("green-hack", "Brann"), ("ace", "Durn")])
def test_a_level_that_the_gm_gave_meanwhile_is_not_gained_twice(home, game, name):
    t = SharedTable(home, game)
    level = t.begin(f"level {name} --yes", name)
    t.do(f"level {name} --yes")
    level.refusal(Changed, "4")
    assert t[name].level == 4


def test_a_warning_is_the_gms_to_refuse_whatever_has_changed(t):
    plea = t.begin("buy Pim plate", "Pim")
    assert (plea.question.who, plea.asked.for_players.kind) == ("", "confirm")
    t.do("earn Odo 1")
    plea.refusal(Warned, False)


def test_a_call_does_not_cross_to_another_party(t, home):
    test = t.begin("test Brann STR", "Brann")
    t.session.open(home.create(replace(adventure("green-hack"), name="Twin")))
    assert "Another party" in test.refusal(Changed, "3")


def test_a_refusal_tells_a_player_no_secret(t):
    t.do("rename ghoul 2 MARKER", "hide MARKER --as Beggar")
    attack = t.begin("attack Brann", "Brann").say("MARKER", "11")
    t.do("set party notes MARKER", "remove MARKER")
    said = attack.refusal(Changed, "4")
    assert "Beggar is no longer a choice" in said
    assert "So far:\nBrann attacks Beggar: [11] hits" in said
    assert not re.search("MARKER|needs", said)


def test_foes_keep_their_aim_and_dice_while_players_act(t):
    t.do("turn ghoul 1")
    blows = t.begin(
        "onslaught --seed 3", real_dice=False, asks_of={"Brann", "Odo", "Pim", "Ysolde"}
    )
    asked = []
    while blows.question:
        asked.append(blows.question.text)
        t.do("earn Odo 1")
        blows.say("y" if blows.question.kind == "roll" else blows.question.options[0].value)
    assert len(asked) == len(set(asked)) > 1
    assert t["Odo"].copper == 2050 + 100 * len(asked)


def test_a_player_who_leaves_the_rest_to_the_app_speaks_for_themselves(t):
    test = t.begin("test party DEX", asks_of={"Brann"})
    assert test.question.who == "Brann"
    assert test.say(THE_REST).question.who == "Odo"


class Person:
    """Whose dice always show the same in one call, and who makes a choice the same way twice."""

    def __init__(self, random, line, by):
        self.random, self.line, self.by = random, line, by
        self.luck, self.choices = random.randrange(60), {}

    def answer(self, question):
        if question.kind == "confirm":
            return True
        if question.kind == "roll":
            dice = re.findall(r"(\d*)d(\d+)", question.text.rpartition(": roll ")[2])
            return " ".join(str(int(n or 1) * (1 + self.luck % int(s))) for n, s in dice)
        labels = [option.label for option in question.options] or ["1"]
        return self.choices.setdefault(question.topic or question.text, self.random.choice(labels))


def _six(home, game):
    t = SharedTable(home, game).do("new Hild --seed 1", "new Kay --seed 2", "foe 3 ogre --hp 25")
    return t, [character.name for character in t.session.load().characters]


def _deed(random, name, others):
    other, stat = random.choice(others), "LUCK" if "Durn" in others else "DEX"
    deeds = [f"attack {name}"] * 4 + [f"give {name} {other}", f"give {name} {other} 1gp"] * 2
    deeds += [f"test {name} {stat}", f"heal {other} d4", f"damage {name} d6", f"drop {name}"]
    return random.choice([*deeds, f"use {name} rations", f"level {name}", f"buy {name} rope"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2 * LONG))
def test_six_people_at_once_come_to_what_they_would_have_in_turn(home, game, seed):
    random, (t, names) = Random(f"{game} {seed}"), _six(home, game)
    start, waiting, done, overtaken, refused = t.session.load(), {}, [], 0, 0
    for _ in range(300):
        name = random.choice(names)
        try:
            if name in waiting:
                person, call = waiting.pop(name)
                call.say(person.answer(call.question))
            else:
                person = Person(random, _deed(random, name, names), name)
                call = t.begin(person.line, name)
        except Refused as refusal:
            refused += isinstance(refusal, Changed)
            t.session = Session(home, t.session.verbs)  # which has kept no dice
            for _, call in waiting.values():
                call.session = t.session
            continue
        if call.question:
            waiting[name] = person, call
        else:
            done.append((person, call.log))
            overtaken += call.call.port.party_changed
    together = t.session.load()
    in_turn = SharedTable(Home(home.root.parent / "in turn"), party=start)
    for person, log in done:
        call = in_turn.begin(person.line, person.by)
        while call.question:
            call.say(person.answer(call.question))
        assert call.log == log
    alone = in_turn.session.load()
    assert (alone.everyone, alone.fight) == (together.everyone, together.fight)
    assert overtaken > max(40, 3 * refused)
