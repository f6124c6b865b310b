"""Every state that stops someone acting, against every verb by which they could act."""

import pytest

from rules.mechanics.creatures import conditions
from rules.verbs.catalog import VERBS
from tests.green_hack import fork, lost, new, table, wield
from tests.meeting import ace, green, until_go_of

STOPPED = {
    "down": ["damage Odo 100"],
    "dead": ["set Odo status dead"],
    "paralysed": ["feature banshee shriek --on Odo --dice 20,20,12"],
    "petrified": ["cast Ysolde stone to flesh --on Odo"],
    "asleep": ["cast Ysolde slumber --on Odo --dice 20"],
    "stopped in time": ["cast Ysolde time stop --on Odo"],
    "said to be paralysed": ["condition Odo paralyzed"],
    "said to be asleep": ["condition Odo Asleep"],
}
DEEDS = [
    "attack Odo banshee",
    "banish Odo",
    "buy Odo rope",
    "basket Odo rope",
    "cast Odo light",
    "contest Brann Odo STR",
    "contest Odo Brann STR",
    "equip Odo club",
    "kit Odo",
    "learn Odo quest",
    "light Odo torch",
    "manoeuvre Odo banshee",
    "memorise Odo light",
    "reaction Odo",
    "sell Odo club",
    "stow Odo mace",
    "test Odo STR",
    "use Odo fresh rations",
]


@pytest.fixture(scope="module")
def ready():
    gear = (f"gain Odo {item}" for item in ("club", "torch", "fresh rations"))
    return green("foe banshee", "forget Odo quest", "set Odo STR 18", *gear)


def test_every_verb_that_is_an_action_is_tried():
    assert {verb.name for verb in VERBS if verb.is_action} <= {deed.split()[0] for deed in DEEDS}


@pytest.mark.parametrize("deed", DEEDS)
@pytest.mark.parametrize("state", STOPPED)
def test_whoever_cannot_act_does_nothing_unwarned(ready, state, deed):
    fork(ready).do(deed)
    stopped = fork(ready).do(*STOPPED[state])
    assert stopped.refuses(deed).startswith(("Odo is ", "Odo cannot act"))
    assert any(line.startswith("Overruled") for line in stopped.do(f"{deed} --yes").log)


@pytest.mark.parametrize("state", STOPPED)
def test_whoever_cannot_act_is_left_out_of_what_the_party_does(ready, state):
    t = fork(ready).do(*STOPPED[state])
    assert list(t.do("test party STR").data["results"]) == ["Brann", "Ysolde"]
    assert not any("Odo's initiative" in line for line in t.do("fight").log)


@pytest.mark.parametrize("state", STOPPED)
def test_the_fallen_can_be_relieved_of_their_things(ready, state):
    assert "Club" in fork(ready).do(*STOPPED[state], "give Odo Brann club").items("Brann")


def test_a_statue_neither_eats_nor_heals_nor_regains_slots():
    t = green("gain Odo fresh rations", "damage Odo 9", "cast Odo light", *STOPPED["petrified"])
    t.do("bench Brann", "bench Ysolde", "wait 1 hour")
    before = t["Odo"]
    assert t.do("sleep --eat --dice 1", "heal Odo 5", "wait 1 week --eat")["Odo"] == before


@pytest.mark.parametrize("state", ["petrified", "asleep"])
def test_a_helpless_veteran_deflects_nothing_without_a_roll(state):
    t = table(new("warrior", 10), "foe goblin")
    assert lost(fork(t).do("attack goblin Brann --dice 15,3"), "Brann") == 0
    assert lost(t.do(f"condition Brann {state}", "attack goblin Brann --dice 15,3"), "Brann") == 3


@pytest.mark.parametrize(
    "stop", ["cast Ysolde sleep", "cast Ysolde charm", "remove leech", "set leech range distant"]
)
def test_a_leech_that_is_stopped_drains_nobody(stop):
    t = green("foe leech", "fight --dice 20,20,20", "attack leech Odo --dice 15,2")
    assert "Leech Attached" in t.effects("Odo")
    t.do(stop, *["next"] * 5)
    assert (t["Odo"]["level"], t.effects("Odo")) == (10, {})


def test_a_fallen_caster_cannot_test_to_keep_a_hold():
    t = green("foe goblin", "cast Odo hold person --on goblin")
    assert fork(t).do("wait 1 turn --dice 5").effects("Goblin")
    assert not t.do("damage Odo 100", "wait 1 turn --dice 5").effects("Goblin")


def test_a_sleeping_bugbear_troubles_nobody():
    t = green("foe bugbear")
    assert not fork(t).do("test Brann DEX --dice 5,15").data["success"]
    assert t.do("cast Ysolde sleep", "test Brann DEX --dice 5,15").data["success"]


CHARMS = [
    (green, "cast Ysolde charm --on goblin", "Brann"),
    (green, "cast Odo quest --on goblin", "Brann"),
    (green, "condition goblin charmed", "Brann"),
    (ace, "cast Sael charm person --on goblin --dice 1", "Durn"),
    (ace, "cast Sael charm monster --on goblin --dice 1", "Durn"),
    (ace, "cast Nim charm person --on goblin --dice 1", "Durn"),
    (ace, "cast Nim mass charm --dice 1", "Durn"),
]


@pytest.mark.parametrize(("party", "charm", "warrior"), CHARMS)
def test_a_charmed_foe_leaves_the_party_alone(party, charm, warrior):
    t = party("foe goblin --hp 60", charm)
    assert "would not attack" in t.refuses(f"attack goblin {warrior}")
    forecast = t.do("forecast --fights 20").report.data
    assert (forecast["win"], set(forecast["down"].values())) == (1, {0})
    until_go_of(t.do("fight"), "Goblin")
    assert not any("attacks" in line or "defends" in line for line in t.do("onslaught").log)
    assert (
        "success"
        in t.do("foe Rival --hp 3 --custom" + " --hd 1" * (party is green))
        .do("attack goblin rival")
        .data
    )


def test_a_charmed_dragon_does_not_breathe_on_the_party():
    t = green("foe dragon", "cast Ysolde charm --on dragon")
    assert "would not attack" in t.refuses("feature dragon fire breath")


def test_a_charmed_character_leaves_the_foes_alone_but_a_lured_one_fights():
    t = green("foe succubus", "foe harpy", "feature succubus charm --on Ysolde --dice 20,20")
    for deed in ("attack Ysolde succubus", "cast Ysolde magic missile --on succubus"):
        assert "would not attack" in t.refuses(deed)
    t.do("feature harpy song --on Brann --dice 20", "attack Brann harpy --dice 5,1")
    assert lost(t, "Harpy") == 1


@pytest.mark.parametrize(
    "deed",
    [
        "feature dragon fire breath --on Brann --dice 3",
        "feature dragon level 1 spell --variation light",
        "attack dragon Brann --dice 15,1,15,1,15,1",
    ],
)
@pytest.mark.parametrize("order", [("dragon", "goblin"), ("goblin", "dragon")])
def test_a_special_or_spell_uses_a_foes_go_in_whatever_order_the_gm_runs_them(order, deed):
    t = green(*(f"foe {foe}" for foe in order), "fight --dice 20,20,20", deed, "onslaught")
    assert [line for line in t.log if "defends against Goblin" in line]
    assert not [line for line in t.log if "defends against Dragon" in line]
    until_go_of(t, order[0].title()).do("onslaught")
    assert [line for line in t.log if "defends against Dragon" in line]


def test_a_spell_uses_a_whole_go_and_second_wind_none():
    t = green("level Brann", "foe ghoul", "fight --dice 1,1,1", "feature Brann second wind")
    assert t.party.fight.swings == 0
    assert t.do("next", "cast Odo light").party.fight.swings == 1
    hasted = until_go_of(ace("cast Sael haste --on Sael", "foe goblin", "fight"), "Sael")
    assert hasted.do("cast Sael light").party.fight.swings == 2


@pytest.mark.parametrize(
    "special",
    ["harpy song", "banshee shriek", "dragon level 1 spell", "succubus charm", "hezrou darkness"],
)
def test_silence_stops_a_foes_voice_and_spells(special):
    foe = special.split()[0]
    t = green(f"foe {foe}", f"cast Odo silence --on {foe}")
    assert "under Silence" in t.refuses(f"feature {special}")


def test_silence_stops_no_breath_and_keeps_a_song_from_the_ears():
    t = green("foe dragon", "foe harpy", "cast Odo silence --on dragon --on Brann")
    assert lost(t.do("feature dragon fire breath --on Odo --dice 9"), "Odo") == 9
    t.do("feature harpy song --on Brann --on Odo --dice 20")
    assert ("Lured" in t.effects("Brann"), "Lured" in t.effects("Odo")) == (False, True)
    assert "Lured" not in t.do("cast Odo silence --on harpy").effects("Odo")


@pytest.mark.parametrize("band", ["Far-Away", "Distant"])
@pytest.mark.parametrize(
    "deed",
    [
        "attack Brann ghoul",
        "attack ghoul Brann",
        "banish Odo ghoul",
        "manoeuvre Brann ghoul",
        "cast Ysolde charm --on ghoul",
        "cast Ysolde fireball",
        "feature chimera fire breath",
    ],
)
def test_a_far_foe_is_out_of_reach_both_ways(deed, band):
    t = green("foe ghoul", "foe chimera")
    fork(t).do(deed)
    assert band in t.do(f"set ghoul range {band}", f"set chimera range {band}").refuses(deed)


def test_missiles_and_long_spells_reach_a_distant_foe():
    t = green("foe frost giant", "set giant range distant", *wield("Brann", "sling"))
    t.do("attack Brann giant --dice 11,1", "cast Ysolde magic missile --dice 10")
    assert lost(t, "Frost Giant") == 11
    assert lost(t.do("attack giant Brann --dice 15,1,1"), "Brann") == 2


def test_from_afar_a_foe_makes_only_its_missile_attacks():
    t = green("foe Scout --hd 1", "set Scout attacks 1 sword (d8), 1 shortbow (d6)")
    t.do("set Scout range distant", "attack Scout Brann --dice 15,2,15,2")
    assert lost(t, "Brann") == 2


def test_what_picks_its_own_targets_passes_over_the_far():
    t = green("foe 2 ghoul --hp 4", "set ghoul 2 range distant")
    assert fork(t).do("cast Ysolde fireball --dice 6,20")["Ghoul 2"]["hp"] == 4
    for deed in ("banish Odo --dice 5,4", "banish Odo ghoul --dice 5,4"):
        banished = fork(t).do(deed)
        assert (bool(banished.effects("Ghoul 1")), banished.effects("Ghoul 2")) == (True, {})
    t.do("fight --dice 20,20,20", "onslaught")
    assert "Ghoul 2 has nobody in reach" in t.log


def test_a_distant_foe_is_out_of_reach_in_ace_too():
    t = ace("foe goblin", "set goblin range distant")
    for deed in ("attack Durn goblin", "attack goblin Durn", "cast Aldith command --on goblin"):
        assert "too far" in t.refuses(deed)


def test_in_a_forecast_the_distant_must_close_before_they_strike():
    t = table(new("warrior", 13, hp=1), *wield("Brann", "sling"), "foe Brute --hd 5 --hp 1")
    t.do("set Brute range distant", "fight --dice 20", "forecast --fights 20")
    assert t.report.data["rounds"] == {1: 1}
    t.do("stow Brann sling", "forecast --fights 20")
    assert t.report.data["rounds"] == {2: 1}


@pytest.mark.parametrize(
    "deed",
    ["attack Durn giant", "cast Sael magic missile --on giant", "cast Sael fireball --on giant"],
)
def test_nothing_reaches_into_the_maze(deed):
    t = ace("foe hill giant", "foe goblin", "cast Nim maze --on giant")
    assert "out of reach: Maze" in t.refuses(deed)
    assert lost(t.do("cast Sael fireball"), "Hill Giant") == 0


CONCENTRATED = [
    ("cast Nim hypnosis --on goblin --dice 1", "Nim"),
    ("cast Nim emotion --variation rage --on goblin --dice 1", "Nim"),
    ("cast Nim complete illusion", "Nim"),
    ("cast Sael conjure elemental", "Sael"),
]


@pytest.mark.parametrize(("spell", "caster"), CONCENTRATED)
@pytest.mark.parametrize(
    "lapse",
    [
        "damage {} 100",
        "set {} hp 0",
        "condition {} asleep",
        "bench {}",
        "sleep",
        "wait 2 weeks",
        "remove {}",
        "cast {} light",
        "attack {} goblin --dice 1",
    ],
)
def test_concentration_ends_when_its_caster_cannot_keep_it(spell, caster, lapse):
    def kept_up():
        effects = (e for creature in t.party.everyone for e in creature.effects)
        return [e.name for e in effects if e.source == caster and e.name != "Light"]

    t = ace("foe goblin", spell, f"damage {caster} 1")
    assert kept_up()
    t.do(lapse.format(caster))
    assert not kept_up()


def test_a_person_is_asked_before_breaking_concentration():
    t = ace("cast Sael conjure elemental").do("cast Sael light", answers=[True])
    assert "Sael is concentrating on" in t.questions[0].text
    assert not t.party.summoned


@pytest.mark.parametrize("joins", ["cast Sael conjure elemental", "foe Hound --hp 5 --ally"])
@pytest.mark.parametrize("each_round", ["on", "off"])
def test_a_newcomer_acts_with_the_side_that_won(joins, each_round):
    t = ace(
        f"house initiative-each-round {each_round}", "foe hill giant", "fight --dice 6,1", joins
    )
    goes = [t.do("next").party.fight.turn for _ in range(5)]
    assert goes[3:] == [t.party.summoned[0].name, "Hill Giant"]


@pytest.mark.parametrize("when", ["before", "during"])
def test_a_summoned_creature_acts_in_its_summoners_band(when):
    lines = ["cast Odo conjure elemental", "fight --dice 20,1,20"]
    t = green("foe ogre", *(lines if when == "before" else lines[::-1]))
    assert [t.do("next").party.fight.turn for _ in range(2)] == ["Elemental", "Ogre"]


def test_a_charmed_swarm_set_on_a_fellow_leaves_the_party_alone():
    t = green("foe 10 goblin --swarm", "foe ogre --hp 9", "cast Ysolde charm --on swarm")
    t.do("attack swarm ogre --dice 5,3,15,3,15,3,15,3")
    assert [lost(t, name) for name in ("Ogre", "Brann", "Odo", "Ysolde")] == [3, 0, 0, 0]


@pytest.mark.parametrize("spell", ["meteor swarm", "sleep", "cloudkill --dice 5,5"])
def test_a_spell_that_picks_for_itself_leaves_a_distant_foe(spell):
    t = green("foe 2 goblin --hp 2", "set goblin 2 range distant", f"cast Ysolde {spell}")
    assert (t["Goblin 2"]["hp"], t.effects("Goblin 2")) == (2, {})
    assert t["Goblin 1"]["hp"] == 0 or t.effects("Goblin 1")


def test_nothing_is_handed_into_the_maze_or_between_two_who_are_down():
    t = ace("gain Nim rope", "cast Nim maze --on Durn", "damage Sael 100")
    assert "Maze" in t.refuses("give Nim Durn rope")
    assert "Nim is down" in t.do("damage Nim 100").refuses("give Nim Sael rope")


@pytest.mark.parametrize(
    ("words", "tags", "can_act"),
    [
        ("paralysed, paralyzed, paralysis, held", ("paralysis",), False),
        ("asleep, sleeping, sleep", ("sleep",), False),
        ("unconscious, stunned, helpless", (), False),
        ("petrified, turned to stone", ("petrified",), False),
        ("charmed, charm, commanded", ("charm",), True),
        ("silenced, silence", ("silence",), True),
        ("prone", (), True),
    ],
)
def test_a_condition_binds_as_the_spell_of_its_name_does(words, tags, can_act):
    for word in words.split(", "):
        effect = conditions.called(word.title(), None)
        assert (effect.tags, not effect.helpless) == (tags, can_act)


def test_a_spell_of_120_feet_reaches_a_foe_who_is_far_away_and_one_of_60_does_not():
    t = ace("foe goblin", "set goblin range Far-Away")
    assert "too far" in t.refuses("cast Sael sleep --on goblin")
    assert "Charm Person" in t.do("cast Sael charm person --on goblin --dice 1").effects("Goblin")


def test_foes_who_are_far_from_the_party_still_reach_each_other():
    t = green(
        "foe 2 goblin --hp 5", "set goblins range Distant", "attack goblin 1 goblin 2 --dice 5,3"
    )
    assert lost(t, "Goblin 2") == 3


def test_up_close_a_foe_with_a_missile_makes_its_whole_routine():
    t = green('foe Scout --block "HD 1, Att 1 x bow (1d6), 1 x bite (1d4)"')
    assert lost(t.do("attack Scout Odo --dice 15,1,15,2"), "Odo") == 3


def test_a_foe_that_the_gm_lets_strike_from_afar_makes_its_routine():
    t = green("foe goblin", "set goblin range Distant", "attack goblin Odo --yes --dice 15,3")
    assert lost(t, "Odo") == 3


def victims(t):
    tolls = t.do("turn goblin 1", "onslaught").data["summary"]["tolls"]
    return {toll["name"] for toll in tolls}


def test_foes_attack_a_hireling_and_leave_a_statue():
    t = green("bench Odo", "bench Ysolde", "hire Tam --hp 99", "foe 12 goblin", "foe basilisk")
    t.do("feature basilisk gaze --on Brann --dice 20", "remove basilisk --yes")
    assert victims(t) == {"Tam"}


def test_breaking_ones_own_concentration_leaves_anothers():
    t = ace("foe goblin", "cast Nim hypnosis --on goblin --dice 1")
    t.do("attack Durn goblin --dice 1", answers=[])
    t.do("cast Sael conjure elemental", "attack Sael goblin --dice 1")
    assert ("Hypnosis" in t.effects("Goblin"), t.play.standing(t.play.summoned)) == (True, [])


def test_silence_does_not_break_a_concentration_that_needs_no_voice():
    t = ace("cast Sael conjure elemental", "condition Sael silence")
    assert t.party.summoned


def test_the_summoned_of_one_who_lost_initiative_goes_after_the_foes():
    t = green("foe goblin", "fight --dice 1,20,20", "cast Odo conjure elemental")
    assert t.party.fight.before == ("Brann",)


def test_one_who_sits_out_in_a_fight_has_no_go():
    t = green(
        "copy Brann Hild", "foe goblin", "fight --dice 1,1,20,20", "bench Odo", "bench Ysolde"
    )
    assert [t.do("next").party.fight.turn for _ in range(3)] == ["Goblin", "Hild", "Brann"]
    assert "sitting out" in t.refuses("turn Odo")


def test_a_go_says_why_its_owner_will_do_nothing():
    t = green("foe 2 goblin", "cast Ysolde charm --on goblin 2", "condition goblin 1 asleep")
    assert t.do("fight --dice 20,20,20").log[-1].startswith("Goblin 1 cannot act")
    assert t.do("next").log[-1] == "Goblin 2 is under Charm, and will not attack"


def test_the_paralysed_can_draw_a_second_wind_unless_they_also_sleep():
    t = green(
        "foe ghoul", "attack ghoul Brann --dice 15,3,5,5,20", "feature Brann second wind --dice 1"
    )
    assert lost(t, "Brann") == 2
    t.do("ready Brann second wind", "condition Brann asleep")
    assert "cannot act" in t.refuses("feature Brann second wind")


@pytest.mark.parametrize(
    ("caster", "spell", "span"),
    [("Ysolde", "Charm", "1 turn"), ("Odo", "Hold Person", "1 turn"), ("Ysolde", "Web", "1 hour")],
)
def test_a_caster_goes_on_testing_for_a_spell_that_outlasts_the_fight(caster, spell, span):
    t = green("foe goblin", f"cast {caster} {spell} --on goblin --yes", "end")
    assert spell in t.effects(caster)
    assert "tests WIS to keep" in " ".join(t.do(f"wait {span} --dice 5").log)
    assert spell in t.effects(caster)
    assert spell not in t.do(f"wait {span} --dice 20").effects(caster)


def test_a_caster_keeps_no_spell_on_a_foe_who_fell():
    t = green("foe goblin", "cast Ysolde charm --on goblin", "damage goblin 20", "end")
    assert not t.effects("Ysolde")
