"""Spells on foes who are left in a place. Sleep lasts an hour in both books."""

import json

import pytest

from rules.base.errors import Refused
from rules.base.quantities import HOUR, MINUTE
from rules.model.progress import Survivor
from rules.model.vocabulary import Effect, Step
from saves.home import Home
from tests.campaign import Campaign
from tests.meeting import ace, green

CAVE = "# Cave\n\n## 1. Mouth\n\n2 goblins wait.\n\n- 5 gp\n\n## 2. Den\n\n1 goblin waits.\n"


def in_cave(tmp_path, play, caster):
    c = Campaign(Home(tmp_path / "home"), play.party)
    file = tmp_path / "cave.md"
    file.write_text(CAVE, "utf-8")
    c.do(f"new Zed --class {caster} --level 5 --stats 12,12,12,12,12,12", f"adventure {file}")
    c.do("go 1", "meet")
    return c


@pytest.fixture
def c(tmp_path):
    return in_cave(tmp_path, green(), "conjurer")


def borne(c):
    return [[(e.name, e.seconds_left) for e in foe.effects] for foe in c.save.load().foes]


def timers(c):
    return [effect.name for effect in c.save.load().named("Zed").effects]


def said(report):
    return "\n".join(line.text for line in report.lines)


@pytest.mark.parametrize("game", ["green", "ace"])
@pytest.mark.parametrize("minutes", [10, 59, 60])
def test_sleepers_wake_after_their_hour_and_no_sooner(tmp_path, game, minutes):
    if game == "green":
        c = in_cave(tmp_path, green(), "conjurer")
        c.do("cast Zed sleep")
    else:
        c = in_cave(tmp_path, ace(), "mage")
        c.do("cast Zed sleep --dice 16,1,1")
    c.do("end", f"wait {minutes} minutes", "meet")
    left = HOUR - minutes * MINUTE
    assert borne(c) == [[("Sleep", left)] if left else []] * 2


def test_the_place_says_who_sleeps_and_its_danger_allows_for_it(c):
    c.do("cast Zed sleep", "end")
    [place, _] = sorted(c.do("threats").data["places"], key=lambda each: each["place"])
    assert (place["foes"], place["win"], place["fallen"]) == (["2 goblins (Sleep)"], 1, 0)
    c.do("meet", "dismiss Goblin 1 sleep", "end")
    assert "2 goblins (1 under Sleep)." in said(c.do("take Zed"))
    assert "Sleep" not in str(c.do("wait 1 hour", "threats").data)


def test_a_charm_that_is_kept_up_is_tested_once_a_turn_when_they_meet_again(c):
    c.do("cast Zed charm --on Goblin 1 --dice 5", "end", "wait 15 minutes --dice 5", "meet")
    assert (borne(c), timers(c)) == ([[("Charm", None)], []], [])
    assert said(c.do("wait 5 minutes --dice 5")).count("tests WIS") == 1
    c.do("end")
    assert timers(c) == ["Charm"]


def test_a_charm_that_lapsed_is_not_revived_by_the_next(c):
    c.do("cast Zed charm --on Goblin 1 --dice 5", "end", "go 2", "meet")
    c.do("wait 10 minutes --dice 20", "cast Zed charm --on Goblin --dice 5", "end", "go 1", "meet")
    assert (borne(c), timers(c)) == ([[], []], ["Charm"])


def test_a_hand_edited_effect_on_a_survivor_is_checked(c):
    c.do("cast Zed charm --on Goblin 1 --dice 5", "end")
    text = c.save.path.read_text("utf-8")
    head, _, tail = text.rpartition('"1 turn"')
    c.save.path.write_text(f'{head}"now and then"{tail}', "utf-8")
    with pytest.raises(Refused, match="every"):
        c.do("meet")


def test_a_survivor_under_any_effect_can_key_a_forecast():
    withering = Effect("Withering", then=(Step(lose={"STR": 1}),))
    assert len({Survivor(effects=(withering,)), Survivor()}) == 2


def test_a_foe_that_was_given_a_name_keeps_it_and_the_players_learn_no_other(c):
    c.do("end", "go 2", "meet", "set goblin name Old Miller", "fight", "end", "meet", "fight")
    assert [foe.name for foe in c.session.load().foes] == ["Old Miller"]
    assert "Goblin" not in json.dumps(c.do("show --players").data["fight"])
    c.do("end", "meet", "damage miller 99", "end")
    with pytest.raises(Refused, match="met already"):
        c.do("meet")


def test_a_hidden_swarm_stays_hidden(c, tmp_path):
    (tmp_path / "cave.md").write_text(f"{CAVE}\n## 3. Hall\n\n40 goblins wait.\n", "utf-8")
    c.do("end", "go 3", "meet", "hide foes", "end", "meet")
    assert {foe.hidden for foe in c.session.load().foes} == {True}


@pytest.mark.parametrize(
    "text", ["1 goblin waits.", "Imp (AC 12, HP 5, ATK:1 claw, DMG:1d4) flies."]
)
def test_a_foe_that_is_met_again_is_as_the_gm_edited_it(tmp_path, text):
    c = in_cave(tmp_path, ace(), "mage")
    (tmp_path / "cave.md").write_text(f"{CAVE}\n## 3. Hall\n\n{text}\n", "utf-8")
    c.do("end", "go 3", "meet")
    name = c.session.load().foes[0].name
    edits = ("ac 17", "xp 0", "notes Has the key", "attacks 2 fist (1d10)", "tags evil")
    c.do(*(f"set {name} {edit}" for edit in edits), "end", "meet")
    [foe] = c.session.load().foes
    assert (foe.ac, foe.xp, foe.notes, foe.tags) == (17, 0, "Has the key", ("evil",))
    assert [(attack.count, attack.damage) for attack in foe.attacks] == [(2, "1d10")]
