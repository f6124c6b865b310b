"""What play writes in the journal by itself."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.mechanics.journal import events
from saves.home import Home
from tests.campaign import Campaign
from tests.meeting import ace, green
from tests.random_play import command
from tests.rules.views.test_players import BUSY, planted


@pytest.fixture
def game(tmp_path):
    return Campaign(Home(tmp_path), green(level=1).party)


@pytest.mark.parametrize(
    ("lines", "written"),
    [
        (["earn party 100"], ["The party gained 100 gp"]),
        (['gain Brann "3 garnets (50 gp each)"'], ["Brann gained 3 garnets (50 gp each)"]),
        (["gain Brann sword --plus 1"], ["Brann gained Sword +1"]),
        (["store Mule", "earn Mule 40"], ["Mule gained 40 gp"]),
        (["hire Wat", "set Wat status dead"], ["Wat died"]),
        (["level party"], ["Brann, Odo and Ysolde reached level 2"]),
        (["level Odo", "set Odo level 1"], ["Odo reached level 2", "Odo fell to level 1"]),
        (["set Odo status dead", "set Odo status up"], ["Odo died", "Odo came back to life"]),
        (["set party place Mill", "set party place Inn"], ["Came to Mill", "Came to Inn"]),
        (["foe ogre", "reveal ogre", "end"], ["Met Ogre"]),
        (["foe ogre", "damage ogre 99", "end"], ["Fought Ogre: it fell"]),
        (["fight", "end"], ["A fight of 1 round"]),
        (
            ["foe 2 ogre", "fight", "condition ogre 1 asleep", "end"],
            ["Fought Ogre ×2 for 1 round: 1 could not fight, leaving 1 standing"],
        ),
        (
            ["foe 3 goblin", "foe ogre", "fight", "damage goblins 9", "remove goblin 1", "end"],
            ["Fought Goblin ×3 and Ogre for 1 round: 3 fell, leaving 1 standing"],
        ),
    ],
)
def test_what_mattered_is_written_and_undo_takes_it_back(game, lines, written):
    game.do(*lines)
    assert game.texts() == written
    game.do("undo")
    assert game.texts() == written[:-1]


def test_housekeeping_is_not_written(game):
    game.do("set Brann gold 50", "buy Brann rope", "give Brann Odo 5gp", "sell Brann rope")
    game.do("gain Odo torch", "damage Brann 1", "wait", "rename Odo Otto", "new Pim --level 3")
    game.do("foe ogre", "end", "store Mule", "give Brann Mule 9gp", "share Mule")
    assert game.texts() == []


def test_a_death_in_ace_is_written_once(tmp_path):
    game = Campaign(Home(tmp_path), ace().party)
    game.do("damage Durn 500", "wait")
    assert game.texts("journal --players") == ["Durn died"]


def test_the_players_line_has_foes_as_they_saw_them_and_the_gms_as_they_were(game):
    game.do("foe 2 ghoul", "foe ogre", "hide ghouls --as Beggar", "hide ogre", "fight", "end")
    assert game.texts("journal --players") == [
        "Fought Beggar ×2 for 1 round, leaving them standing"
    ]
    assert (
        game.texts()[1] == "In truth: Fought Ghoul ×2 and Ogre for 1 round, leaving them standing"
    )


def test_foes_in_one_disguise_are_counted_together_whatever_their_own_numbers(game):
    game.do("foe 4 ghoul", "hide ghoul 3 --as Monk", "hide ghoul 4 --as Monk", "fight", "end")
    assert game.texts("journal --players")[0].startswith("Fought Ghoul ×2 and Monk ×2 for")


def test_a_kind_that_is_hidden_after_one_has_been_removed_is_not_named(game):
    game.do("foe 2 ghoul", "fight", "damage ghoul 1 99", "remove ghoul 1", "hide ghoul 2", "end")
    assert game.texts("journal --players") == ["A fight of 1 round"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", GAMES)
def test_random_play_writes_no_marker_for_the_players(tmp_path, name, seed):
    game, random = Campaign(Home(tmp_path), planted(name).party), Random(seed)
    game.do("set party place MARKER Hall", "note MARKER", "note Seen --players")
    verbs = [verb for verb in BUSY if verb.name not in ("new", "copy", "gain", "condition")]
    for line in [None] * 40 + ["end"]:
        with suppress(Refused):
            game.do(line or command(random, game.session.load(), verbs))
    game.do("note Seen again --players")  # the play may have begun a new session
    assert any("MARKERlord" in text for text in game.texts())
    for line in ("show --players", "journal --players", "recap --players", "export --journal"):
        shown = json.dumps(game.do(line))
        assert "Seen" in shown
        assert not re.search("(?i)marker|7919", shown), line
    assert game.texts("journal marker --players") == []


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        (["gain Brann idol"], "Brann gained idol"),
        (["gain Brann sword --silver"], "Brann gained Silver Sword"),
        (["gain Brann staff --charges 3"], "Brann gained Staff"),
        (["gain Brann idol", "gain Brann idol"], "Brann gained idol"),
        (["gain Brann idol", "earn Brann 5"], "Brann gained 5 gp"),
        (["level Odo"], "Odo reached level 2"),
        (["foe ogre", "reveal ogre", "damage ogre 1", "end"], "Fought Ogre, leaving it standing"),
        (["foe ogre", "reveal ogre", "rout ogre", "end"], "Fought Ogre: it fled"),
        (["foe 2 orc --hd 1", "rename orc 1 Gob", "reveal foes", "end"], "Met Gob and Orc"),
    ],
)
def test_the_players_read_only_what_is_new(game, lines, last):
    game.do(*lines)
    assert game.texts("journal --players")[-1].lower() == last.lower()


@pytest.mark.parametrize("verb", ["invent", "take"])
def test_every_finders_treasure_is_written(verb):
    before, after = green().party, green("gain Brann Idol", "gain Odo Ruby").play
    events.record(after, before, verb)
    assert after.party.journal[0].text.endswith("The party gained Idol and Ruby")


def test_each_kind_of_line_is_read_back_as_written(game):
    game.do("set party place Mill", "fight", "end", "level Odo", "set Odo status dead", "note Hm")
    assert [line["kind"] for line in game.lines()] == ["place", "fight", "level", "death", "note"]


@pytest.mark.parametrize(
    ("lines", "start"),
    [
        (["gain Brann dagger --value 40"], "Brann gained Dagger"),
        (["foe 2 ogre", "reveal ogres", "damage ogre 1 1", "end"], "Fought Ogre ×2"),
        (["foe 2 ogre", "reveal ogres", "rout ogre 1", "end"], "Fought Ogre ×2"),
    ],
)
def test_gear_with_a_value_is_treasure_and_one_foe_beaten_or_hurt_is_a_fight(game, lines, start):
    game.do(*lines)
    assert game.texts()[0].startswith(start)
