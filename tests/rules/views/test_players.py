"""What the GM hides, no player sees."""

import re
from random import Random

import msgspec
import pytest

from rules.base.games import GAMES
from rules.base.reports import Line
from rules.views import handouts, players_report
from rules.views.fight import fight_row
from rules.views.players import LOG_LINES, SeenRoll, players_log, players_view
from tests.meeting import ace, green, until_go_of
from tests.random_play import CHANGES, LONG, adventure, steps
from tests.table import Table


def view(t):
    return players_view(t.play, t.lines)


def seen(t):
    return msgspec.json.encode(view(t)).decode()


def foes(t):
    return [foe.name for foe in view(t).fight.foes]


each_party = pytest.mark.parametrize(("party", "hero"), [(green, "Brann"), (ace, "Durn")])


def made_up(party, name, hp=917):
    return f"foe {name} --hp {hp} --custom" + " --hd 4" * (party is green)


@each_party
@pytest.mark.parametrize("shows", ["fight", "attack {} assassin", "attack assassin {}"])
def test_a_foe_is_unseen_until_it_shows_itself_and_its_numbers_always(party, hero, shows):
    t = party(made_up(party, "Assassin"), "condition assassin Cloaked", "damage assassin 1")
    assert view(t).fight is None
    assert not re.search("Assassin|Cloaked", seen(t))
    t.do(shows.format(hero), "damage assassin 2", "heal assassin 1")
    assert foes(t) == ["Assassin"]
    assert not re.search("91[0-9]|needs", "".join(line.text for line in view(t).log))


def last_roll(t):
    return next(line.roll for line in reversed(view(t).log) if line.roll)


def test_a_roll_shows_its_need_only_when_no_foe_is_in_it():
    t = green("set Brann STR 13", "test Brann STR --adv --dice 17,9")
    assert last_roll(t) == SeenRoll(
        "Brann tests STR", "passes", True, (17, 9), 9, 20, "1-13", "", (1, 13)
    )
    t.do("foe ogre", "attack Brann ogre --dice 3")
    assert last_roll(t) == SeenRoll("Brann attacks Ogre", "misses", False, (3,), 3, 20, "", "")
    assert t.lines[-1].roll.need.startswith("4-")
    assert last_roll(t.do("test Brann STR --hd 4 --dice 9")).need == ""


def test_a_foes_die_is_not_shown():
    t = ace("foe goblin", "attack goblin Durn --dice 1")
    roll = last_roll(t)
    assert (roll.doing, roll.outcome) == ("Goblin attacks Durn", "misses")
    assert (roll.dice, roll.kept, roll.need) == ((), 0, "")


def test_a_line_that_is_kept_back_leaves_no_gap_in_its_action():
    lines = [Line(0, "a", players="a"), Line(0, "b"), Line(0, "c", players="c", follows=True)]
    lines.append(Line(0, "d", players="d", follows=True))
    assert [line.follows for line in players_log(lines)] == [False, False, True]


def test_a_latecomer_is_unseen_until_its_go():
    t = green("foe goblin", "fight --dice 1,1,1", "foe ogre")
    assert "Ogre" not in seen(t)
    assert foes(until_go_of(t, "Ogre")) == ["Goblin", "Ogre"]


def test_an_ambush_that_is_called_off_leaves_no_trace():
    t = green()
    before = seen(t)
    assert seen(t.do("foe 2 ogre", "set ogre 1 hp 3", "remove ogre 2", "reaction", "end")) == before


@each_party
def test_a_hidden_foes_go_passes_for_that_of_the_nearest_who_could_act(party, hero):
    t = party("foe 2 goblin", made_up(party, "Lurker"), made_up(party, "Brute"))
    assert view(t.do("hide lurker", "fight", "turn lurker")).fight.turn == "Goblin 2"
    assert view(t.do("condition goblin 2 asleep")).fight.turn == "Goblin 1"
    assert view(t.do("rout goblin 1")).fight.turn == "Brute"
    assert view(t.do("rout brute")).fight.turn == "Goblin 2"
    assert view(t.do("rout goblin 2")).fight.turn is None


@each_party
def test_a_hidden_foe_is_felt_but_not_named(party, hero):
    t = party("foe goblin", made_up(party, "Lurker"), "hide lurker", "fight")
    until_go_of(t, "Lurker").do(f"attack lurker {hero} --dice 19,3", f"attack {hero} lurker")
    assert (view(t).fight.turn, foes(t)) == ("Goblin", ["Goblin"])
    assert f"{hero} takes 3: 97/100" in seen(t)
    assert "omething unseen" in seen(t)
    assert "Lurker" not in seen(t)
    assert foes(t.do("reveal lurker")) == ["Goblin", "Lurker"]


def test_a_disguise_holds_in_the_log_and_hides_a_telltale_wound():
    t = green("foe mummy", "hide mummy --as Old Monk", "fight", "attack mummy Brann --dice 15,1,1")
    assert foes(t) == ["Old Monk"]
    assert "Brann defends against Old Monk" in seen(t)
    assert "Mummy" not in seen(t)
    assert "Old Monk is revealed as Mummy" in seen(t.do("reveal mummy"))


@pytest.mark.parametrize("how", ["", "--as Beggar"])
def test_hiding_a_foe_takes_it_out_of_this_fights_log_for_good(how):
    t = green("foe ghoul", "fight", "attack Brann ghoul", "end", "wait")
    earlier = seen(t).count("Ghoul")
    t.do("foe ghoul", "fight", "attack Brann ghoul", f"hide ghoul {how}")
    assert seen(t).count("Ghoul") == seen(t.do("end")).count("Ghoul") == earlier > 0
    assert ("Brann attacks Beggar" in seen(t)) == bool(how)


def test_one_of_a_kind_is_hidden_alone_and_a_group_is_disguised_together():
    t = green("foe 3 goblin", "hide goblin 2", "fight", "cast Ysolde sleep --dice 24")
    assert "Goblin 1 and Goblin 3: Sleep" in seen(t)
    assert "Goblin 2" not in seen(t)
    assert foes(t.do("hide goblins --as Child")) == ["Child 1", "Child 2", "Child 3"]
    assert "Goblin" not in seen(t)


@pytest.mark.parametrize(
    ("hidden", "named", "heard"),
    [
        ("ghoul 1", "", "Odo banishes Ghoul"),
        ("ghouls", "", "Odo banishes"),
        ("ghoul 1", "ghoul 1", "Odo banishes Villager"),
    ],
)
def test_a_failed_banishing_does_not_pick_out_the_disguised_undead(hidden, named, heard):
    t = green("foe 2 ghoul", f"hide {hidden} --as Villager", "fight")
    t.do(f"banish Odo {named} --dice 19")
    assert f"{heard}: [19] fails" in [line.text for line in view(t).log]


def test_a_disguise_does_not_carry_on_its_fellows_numbers():
    t = green("foe 3 goblin", "hide goblin 3 --as Child", "fight")
    assert foes(t) == ["Goblin 1", "Goblin 2", "Child"]


@each_party
@pytest.mark.parametrize(("count", "place"), [(1, 1), (1, 2), (2, 3), (3, 4)])
@pytest.mark.parametrize("then", ["", "remove goblin {}", "rename goblin {} Boss"])
@pytest.mark.parametrize("is_late", [False, True])
def test_the_foes_read_as_if_a_hidden_one_were_not_there(party, hero, count, place, then, is_late):
    start = "fight --dice " + ("1,1,1" if party is green else "6,1")
    without = party(f"foe {count} goblin --hp 9", start)
    hiding = [f"hide goblin {place}", *filter(None, [then.format(place)])]
    t = party(f"foe {count + 1} goblin --hp 9", *([] if is_late else hiding), start)
    for table in (without, t):
        last = [
            foe.name for foe in table.play.foes if foe.name != f"Goblin {place}" or table is without
        ]
        table.do(f"damage {[name for name in last if name != 'Boss'][-1]} 1")
    t.do(*(hiding if is_late else []))
    assert view(t).fight == view(without).fight
    assert [line.text for line in view(t).log] == [line.text for line in view(without).log]


def test_a_number_means_one_foe_to_the_whole_table():
    t = green("foe 3 goblin", "hide goblin 1", "fight", "attack Brann goblin 2 --dice 19")
    assert foes(t) == ["Goblin 2", "Goblin 3"]
    assert view(t).log[-1].text.startswith("Brann attacks Goblin 2:")
    assert not fight_row(t.play, "Goblin 2").alias


def test_a_foe_that_seemed_alone_gets_its_number_when_its_fellow_is_revealed():
    t = green("foe 2 goblin", "hide goblin 1", "fight")
    assert foes(t) == ["Goblin"]
    assert foes(t.do("reveal goblin 1")) == ["Goblin 1", "Goblin 2"]


def test_an_ambusher_who_shows_itself_does_not_tell_of_the_rest():
    t = green("foe 3 goblin", "attack goblin 3 Brann --dice 1")
    assert foes(t) == ["Goblin"]
    assert not re.search("Goblin [0-9]", seen(t))


def test_a_foe_that_they_saw_go_keeps_its_number():
    t = green("foe 3 goblin", "hide goblin 3", "fight", "remove goblin 1")
    assert foes(t) == ["Goblin 2"]


@pytest.mark.parametrize("game", GAMES)
def test_random_play_shows_no_number_that_counts_a_hidden_foe(game):
    size = "--hp 30 --custom" + " --hd 1" * (game == "green-hack")
    start = Table(party=adventure(game)).do("end", f"foe 3 Zog {size}", "hide zog 3", "fight")
    verbs = [verb for verb in BUSY if verb.name not in ("foe", "split", "new", "copy")]
    for seed in range(30 * LONG):
        for _, call, play in steps(Random(f"{game}{seed}"), start.party, 25, False, verbs):
            if "Zog" in call.line and call.verb.name in ("gain", "condition", "note"):
                break
            shown = msgspec.json.encode(players_view(play, play.lines)).decode()
            assert "Zog 3" not in shown, call.line


def test_a_swarm_and_its_members_keep_their_cover():
    t = green("foe 10 goblin", "hide goblins", "fight", "swarm goblins", "split swarm 2", "next")
    assert "Goblin" not in seen(t)


@pytest.mark.parametrize(
    ("line", "readers"),
    [
        ("set Brann notes", "the players can see"),
        ("set Brann secret", "only the GM"),
        ("item Brann sword notes", "the players can see"),
        ("item Brann sword secret", "only the GM"),
        ("set party notes", "only the GM"),
        ("set ogre notes", "only the GM"),
    ],
)
def test_each_prompt_says_who_will_read_it_and_is_right(line, readers):
    t = green("foe ogre", "fight").do(line, answers=["MARKER"])
    assert readers in t.questions[0].text
    assert ("MARKER" in seen(t)) == ("players" in readers)
    assert "secret" not in seen(t)


# Those by which the GM would give a secret away on purpose are left out.
_DISCREET = [v for v in CHANGES if v.name not in ("reveal", "hide", "rename", "set", "item")]
BUSY = _DISCREET + [v for v in CHANGES if v.name in ("attack", "cast", "next", "onslaught")] * 6


def tells_a_secret(call):
    """Typing a secret name into something public is the GM's own doing."""
    return "MARKER" in call.line and call.verb.name in ("new", "copy", "gain", "condition")


def planted(game):
    """A marker in every secret place; and 7919, a prime that play does not come to, as HP."""
    t = Table(party=adventure(game))
    kind = "mummy" if game == "green-hack" else "werewolf"
    size = "--hp 7919 --custom" + " --hd 3" * (game == "green-hack")
    t.do("set party notes MARKER", f"foe 2 MARKERling {size}", f"foe MARKERwight {size}")
    t.do(f"foe {kind}", f"rename {kind} MARKERlord", "hide MARKERlord --as Pilgrim")
    t.do("hide MARKERlings", "hide MARKERwight --as Beggar", f"foe Plain {size}")
    t.do(*(f'set "{foe}" notes MARKER' for foe in t.play.foe_names))
    for character in t.party.characters:
        t.do(f"set {character.name} secret MARKER")
        t.do(*(f'item {character.name} "{i.name}" secret MARKER' for i in character.items))
    return t


@pytest.mark.parametrize("person", [False, True], ids=["script", "person"])
@pytest.mark.parametrize("game", GAMES)
def test_random_play_shows_no_marker(game, person):
    start, heard = planted(game), 0
    for seed in range(8 * LONG):
        lines = list(start.lines)
        for _, call, play in steps(Random(f"{game}{person}{seed}"), start.party, 70, person, BUSY):
            if tells_a_secret(call):
                break
            lines += play.lines
            shown = msgspec.json.encode(players_view(play, play.lines)).decode()
            assert not re.search("(?i)marker|7919", shown), call.line
            # A need gives away HD, unless the GM has called it aloud.
            needs = [line for line in play.lines if "needs" in line.players]
            assert all(" a foe" in line.players for line in needs), call.line
        heard += len(players_view(play, lines).log)
    assert heard > 200


@each_party
@pytest.mark.parametrize(
    ("line", "health"),
    [
        ("heal brute 1", "unhurt"),
        ("damage brute 4", "hurt"),
        ("damage brute 5", "badly hurt"),
        ("damage brute 10", "down"),
        ("rout brute", "routed"),
        ("set brute status dead", "dead"),
    ],
)
def test_a_foes_health_is_one_word(party, hero, line, health):
    t = party(made_up(party, "Brute", hp=10), "fight", line)
    assert view(t).fight.foes[0].health == health


@each_party
def test_players_know_how_long_their_own_effects_last_and_not_a_foes(party, hero):
    t = party(made_up(party, "Brute"), "fight")
    t.do(*(f"condition {name} Soaked --for 1 hour" for name in (hero, "brute")))
    assert view(t).characters[0].effects[0].seconds_left == 3600
    assert view(t).fight.foes[0].effects[0].seconds_left is None


def test_players_see_the_order_of_those_who_stand_and_whose_go_it_is():
    t = green("foe 2 ogre", "damage ogre 2 99", "attack Brann ogre 1 --dice 19")
    assert view(t).fight.order == []
    fight = view(t.do("fight --dice 1,19,1")).fight
    assert (fight.turn, fight.order) == ("Brann", ["Brann", "Ysolde", "Ogre 1", "Odo"])


def test_players_see_how_long_a_lit_torch_has_left():
    t = ace("gain Durn torch", "gain Durn rope", "light Durn", "wait 1 turn")
    assert [item.seconds_of_light for item in view(t).characters[0].items] == [3000, None]


def test_the_players_report_has_the_party_the_fight_and_the_log():
    t = green("hire Tam", "foe ogre", "fight --dice 1,1,1")
    party, fight, log = players_report.sections(view(t.do("damage Odo 100")))
    states = {row.cells[0]: row.cells[-1] for row in party.rows}
    assert states == {"Brann": "", "Odo": "down", "Ysolde": "", "Tam": ""}
    assert (fight.title, fight.rows[0].cells) == ("Round 1, Brann's go", ("Ogre", "unhurt"))
    assert log.rows[-1].cells == ("Odo is Out of Action",)


@each_party
def test_a_hidden_foes_false_name_is_hidden_with_it(party, hero):
    t = party(made_up(party, "Lurker"), "hide lurker --as Beggar", "hide lurker")
    assert not re.search("Lurker|Beggar", seen(t.do("damage lurker 1", "fight")))


def test_a_disguised_foe_that_changes_shape_does_not_say_into_what():
    t = ace("foe werewolf", "hide werewolf --as Shepherd", "fight", "feature werewolf change")
    assert "Shepherd changes shape" in seen(t.do("wait 3 rounds --yes"))
    assert "Wolf" not in seen(t)


def test_a_foes_die_is_left_out_of_the_players_line():
    t = ace("foe goblin", "attack goblin Durn --dice 3", "attack Durn goblin --dice 2")
    assert [line.text for line in view(t).log[-2:]] == [
        "Goblin attacks Durn: misses",
        "Durn attacks Goblin: [2] misses",
    ]


def test_revealing_a_foe_that_was_never_seen_does_not_tell_its_false_name():
    assert "Monk" not in seen(green("foe ghoul", "hide ghoul --as Monk", "reveal ghoul"))


@each_party
def test_a_blow_to_or_from_a_hidden_foe_is_told_without_its_name(party, hero):
    for line in (f"attack lurker {hero}", f"attack {hero} lurker"):
        t = party(made_up(party, "Lurker"), "hide lurker", line)
        assert any("omething unseen" in told.text for told in view(t).log)


def test_players_see_their_own_sheets_as_they_are():
    t = green(
        "gain Odo anvil --load 11 --yes", "cast Odo bless", "gain Odo torches", "hire Wat --hp 3"
    )
    odo, sheet = view(t).characters[1], t["Odo"]
    same = ("hp", "max_hp", "ac", "stats", "copper", "load", "encumbered", "slots", "max_slots")
    assert {key: getattr(odo, key) for key in same} == {key: sheet[key] for key in same}
    assert (odo.title, odo.items[-1].seconds_of_light) == ("Cleric 10", None)
    assert [(ally.name, ally.hp) for ally in view(t).summoned] == [("Wat", 3)]
    assert view(ace()).characters[0].title == "Human Warrior 1"


def test_a_timer_kept_for_someone_else_is_marked_as_cast():
    t = green("cast Ysolde web --elsewhere", "cast Ysolde light")
    assert [effect.name for effect in view(t).characters[2].effects] == ["Web (cast)", "Light"]


def test_players_read_the_latest_lines_of_a_long_log():
    lines = [Line(0, str(n), "", str(n)) for n in range(LOG_LINES + 5)]
    read = players_view(green().play, lines).log
    assert (read[0].text, len(read)) == ("5", LOG_LINES)


@pytest.mark.parametrize(
    ("party", "line", "shown"),
    [
        # Whether it passed; the dice; and the faces that pass, if they may be known.
        (ace, "test Durn LUCK --dice 18", (True, (18,), (18, 20))),
        (ace, "test Durn LUCK --bonus 99 --dice 1", (True, (1,), (1, 20))),
        (ace, "test Durn LUCK --bonus -2 --dice 19", (False, (19,), (20, 20))),
        (ace, "test Durn LUCK --bonus -9 --dice 19", (False, (19,), None)),
        (ace, "test Durn LUCK --against Ox --dice 18", (True, (18,), None)),
        (ace, "cast Sael charm person --on Ox --dice 20", (True, (), None)),
        (ace, "attack Durn --elsewhere --dice 12", (True, (12,), None)),
        (green, "test Brann STR --dice 11", (False, (11,), (1, 10))),
        (green, "use Brann rations --dice 2", (False, (2,), (3, 8))),
        (green, "use Brann rations --dice 3", (True, (3,), (3, 8))),
    ],
)
def test_what_players_see_of_a_roll(party, line, shown):
    t = party(made_up(party, "Ox"), "reveal Ox")
    roll = last_roll(t.do(f"gain {t.play.roster[0]} preserved rations", line))
    assert (roll.passed, roll.dice, roll.window) == shown


def test_a_foes_die_is_left_out_of_the_players_line_in_ace():
    t = ace("foe goblin", "reveal goblin", "cast Sael charm person --on goblin --dice 17")
    assert "Goblin tests LUCK: fails" in [line.text for line in view(t).log]


def test_they_see_the_light_that_a_hireling_holds():
    t = ace("hire Wat", "gain Wat torch", "gain Wat rope", "light Wat", "foe goblin --ally")
    seen_as = {a.name: (a.title, [light.name for light in a.lights]) for a in view(t).summoned}
    assert seen_as == {"Wat": ("hireling", ["Torch"]), "Goblin": ("ally", [])}


def test_only_the_gm_is_told_who_is_too_strong_for_sleep():
    t = ace("foe Troll --hp 30", "foe Hag --hp 11", "fight", "cast Hag sleep --on Troll --yes")
    assert "Sleep cannot affect Troll: too strong" in t.log
    assert "cannot affect" not in seen(t)


def test_foes_under_one_false_name_are_numbered_apart():
    t = green("foe ogre", "foe ghoul", "foe wight", "fight")
    t.do(*(f"hide {foe} --as Monk" for foe in ("ogre", "ghoul", "wight")))
    assert foes(t) == ["Monk", "Monk 2", "Monk 3"]


def test_a_false_name_that_is_a_true_one_does_not_give_the_disguise_away():
    t = green("foe ogre", "foe wight", "fight", "hide ogre --as Wight", "hide wight --as Ogre")
    assert foes(t) == ["Wight", "Ogre"]


def test_a_handout_has_an_effect_without_the_foe_that_caused_it():
    t = green("foe mummy", "hide mummy", "attack mummy Brann --dice 19,1,1", "cast Odo bless")
    rot, bless = handouts.for_players(t.play)["Brann"].effects
    assert (rot.name, rot.text, rot.source) == ("Affliction", "", "")
    assert (bless.name, bless.source) == ("Bless", "Odo")


def test_a_handout_does_not_say_on_whose_go_an_effect_began():
    t = green("foe banshee", "hide banshee", "fight --dice 20,20,20")
    t.do("feature banshee shriek --on Brann --dice 20,5")
    assert t.play["Brann"].effects[0].began_on == "Banshee"
    assert b"Banshee" not in msgspec.json.encode(handouts.for_players(t.play).party)


def test_a_roll_keeps_its_need_back_where_a_foe_may_have_changed_it():
    assert last_roll(green("foe ogre", "test Brann AC --against ogre --dice 5")).need == ""
    assert last_roll(green("foe bugbear", "test Brann DEX --dice 5,5")).need == ""


def test_players_see_the_rounds_of_a_fight_with_nobody_in_sight():
    fight = view(green("foe ogre", "hide ogre", "fight --dice 1,1,1")).fight
    assert (fight.round, fight.turn, fight.foes) == (1, "Brann", [])


def test_players_read_of_the_end_of_a_fight_if_they_knew_of_it():
    for began in ("reveal ogre", "fight"):
        t = green("foe ogre", "foe ghoul", "hide ogre", "hide ghoul", began, "end")
        assert view(t).log[-1].text == "The fight ends"


def test_the_gms_json_has_the_false_name_and_the_number_called():
    t = green("attack Brann --hd 3", "foe ogre", "hide ogre --as Monk")
    assert (t["Ogre"]["alias"], t["Odo"]["facing"]) == ("Monk", None)
    assert green("fight", "attack Brann --hd 3")["Brann"]["facing"] == 3
