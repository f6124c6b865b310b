"""Every spell, cast at level 10 and checked against the book's numbers."""

import pytest

from rules.engine.registry import printed_book
from tests.green_hack import fork, lost, new, rolls_asked, table
from tests.meeting import green

M, H, DAY = 60, 3600, 86400
CASTER = {"divine": "Odo", "arcane": "Ysolde"}
LISTS = {
    "divine": [
        "Cure Light Wounds; Detect Evil; Light; Protection from Evil; Purify Food and Drink",
        "Bless; Find Traps; Hold Person; Silence; Speak with Animals",
        "Daylight; Cure Disease; Locate Object; Prayer; Remove Curse; Speak with Dead",
        "Create Food/Water; Cure Serious Wounds; Neutralise Poison; Protection from Evil",
        "Commune; Dispel Evil; Finger of Death; Plague; Quest; Raise Dead",
        "Animate Object; Blade Barrier; Conjure Elemental; Find Path; Speak with Monsters; "
        "Word of Recall",
        "Aerial Servant; Astral Spell; Control Weather; Earthquake; Holy Word; Wind Walk; "
        "Restoration",
    ],
    "arcane": [
        "Charm; Detect Magic; Light; Magic Missile; Shield; Sleep",
        "Darkness; Invisibility; Knock; Levitate; Web",
        "Darkvision; Dispel Magic; Fireball; Read Language/Magic; Magic Mouth",
        "Confusion; Dimension Door; Polymorph Self/Other; Remove Curse; Wall of Fire/Ice; "
        "Wall of Stone/Iron",
        "Animate Dead; Cloudkill; Conjure Elemental; Contact Higher Plane; Feeblemind; Slumber; "
        "Telekinesis; Teleport",
        "Anti Magic Shell; Death Spell; Disintegrate; Invisible Stalker; Stone to Flesh",
        "Limited Wish; Power Word, Kill; Conjuration of Demons; Meteor Swarm; Time Stop",
    ],
}
SPELLS = printed_book("green-hack").spells


def timers(seconds, *names):
    return {name: [seconds] for name in names}


PARTY = ("Odo", "Ysolde", "Brann")
# How it is cast, and all that changes: HP gained or lost, a status, or the new effects' seconds.
# A foe is named for its HD: B4 has 4.
OUTCOMES = {
    "cure-light-wounds": ("--on Brann --dice 8", {"Brann": 8}),
    "protection-from-evil": ("", timers(H, "Odo")),
    "bless": ("", timers(H, *PARTY)),
    "hold-person": ("--dice 2", timers(None, "B1", "B4")),
    "silence": ("--on B4", timers(H, "B4")),
    "prayer": ("--dice 4", timers(4 * M, *PARTY)),
    "cure-serious-wounds": ("--on Brann --dice 24", {"Brann": 27}),
    "neutralise-poison": ("--on Brann", timers(10 * M, "Brann")),
    "protection-from-evil-4": ("", timers(10 * M, *PARTY)),
    "finger-of-death": ("--on B8 --dice 8", {"B8": "down"}),
    "plague": ("--on B4 --on B5 --dice 10,4,6", timers(60 * M, "B4")),
    "quest": ("--on B4", timers(None, "B4")),
    "blade-barrier": ("--on B4 --on B5 --dice 24,4,4", {"B4": -24, "Odo": [10 * M]}),
    "earthquake": ("--dice 1,3,11,7,7,10,10", dict.fromkeys(("B1", "B7", "B10"), "down")),
    "holy-word": (
        "--dice 4",
        {"B1": "dead", "B4": "dead"} | timers(40 * M, "B5", "B7", "B8", "B10"),
    ),
    "charm": ("--on B4", timers(None, "B4")),
    "magic-missile": ("--on B11 --dice 40", {"B11": -40}),
    "shield": ("", timers(None, "Ysolde")),
    "sleep": ("--dice 24", timers(H, "B1", "B4")),
    "invisibility": ("--on Brann", timers(None, "Brann")),
    "web": ("--on B4 --on B5", timers(None, "B4", "B5")),
    "fireball": ("--dice 2,49", {"B1": -49, "B4": -49}),
    "polymorph-self-other": ("--on Brann", timers(None, "Brann")),
    "wall-of-fire-ice": ("--on B4 --dice 18,10", {"B4": -18, "Ysolde": [10 * M]}),
    "cloudkill": ("--on B1 --on B4 --on B5 --dice 13,12,12", {"B4": "down", "Ysolde": [H]}),
    "feeblemind": ("--on Brann", timers(100 * M, "Brann")),
    "slumber": ("--on B11 --dice 12", timers(H, "B11")),
    "anti-magic-shell": ("", timers(None, *PARTY)),
    "death-spell": ("--dice 16", dict.fromkeys(("B1", "B4", "B5", "B7"), "dead")),
    "disintegrate": ("--on B11", {"B11": "dead"}),
    "stone-to-flesh": ("--on B4", timers(None, "B4")),
    "power-word-kill": ("--on B11", {"B11": "dead"}),
    "meteor-swarm": ("--dice 1,10,2,11,1,12,1,13", {"B1": -46, "B4": -11}),
    "time-stop": ("--on B4 --dice 4", timers(5 * M, "B4")),
}
# The caster keeps the timer.
STORIES = {
    5 * M: "detect-evil detect-magic",
    10 * M: "find-traps locate-object commune animate-object control-weather read-language-magic",
    H: "light-divine light-arcane speak-with-animals daylight find-path speak-with-monsters "
    "astral-spell darkness wall-of-stone-iron telekinesis",
    100 * M: "levitate darkvision",
    DAY: "wind-walk",
    365 * DAY: "word-of-recall",
    None: "aerial-servant magic-mouth invisible-stalker",
}
OUTCOMES |= {
    spell: ("", timers(seconds, CASTER[SPELLS[spell].list]))
    for seconds, spells in STORIES.items()
    for spell in spells.split()
}
# These change nobody here, and the log holds the words given. Tests below give some more to do.
SAID = {
    "purify-food-and-drink": "disease",
    "create-food-water": "a day",
    "speak-with-dead": "3 questions",
    "contact-higher-plane": "10 questions",
    "knock": "lock",
    "dimension-door": "Distant",
    "teleport": "anywhere",
    "limited-wish": "reality",
    "confusion": "Reaction of B4",
    "raise-dead": "not dead",
    "restoration": "no levels",
} | dict.fromkeys(
    ("cure-disease", "remove-curse-divine", "remove-curse-arcane", "dispel-evil", "dispel-magic"),
    "nothing on record",
)
# The dice, each creature's HD, and how long they stay.
SUMMONS = {
    "conjure-elemental-divine": ("80", [10], H),
    "conjure-elemental-arcane": ("12", [12], None),
    "animate-dead": ("8", [10] * 8, None),
    "conjuration-of-demons": ("160", [20], None),
}


@pytest.fixture(scope="module")
def casters():
    known = {k: [s.id for s in SPELLS.values() if s.list == k] for k in CASTER}
    return table(
        new("cleric", 10, *known["divine"], stats="10,10,10,3,10,10"),
        new("conjurer", 10, *known["arcane"], stats="10,10,10,12,10,10"),
        new("warrior"),
        "damage Brann 50",
    )


@pytest.fixture(scope="module")
def battle(casters):
    hds = (1, 4, 5, 7, 8, 10, 11)
    return fork(casters).do(*(f"foe B{hd} --hd {hd} --hp 50 --custom" for hd in hds))


@pytest.fixture
def t(casters):
    return fork(casters)


def changes(before, after):
    found = {}
    for old in before.party.everyone:
        now = after.party.named(old.name)
        if now.status != old.status:
            found[old.name] = now.status
        elif now.hp != old.hp or now.effects:
            found[old.name] = now.hp - old.hp or [e.seconds_left for e in now.effects]
    return found


def test_the_two_lists():
    printed = [
        (name, level, spell)
        for name, rows in LISTS.items()
        for level, row in enumerate(rows, 1)
        for spell in row.split("; ")
    ]
    assert [(s.list, s.level, s.name) for s in SPELLS.values()] == printed


@pytest.mark.parametrize("spell", SPELLS.values(), ids=list(SPELLS))
def test_every_spell(battle, spell):
    caster, t = CASTER[spell.list], fork(battle)
    how, expected = OUTCOMES.get(spell.id, ("", {}))
    if spell.id in SUMMONS:
        rolls, hds, seconds = SUMMONS[spell.id]
        t.do(f"cast {caster} {spell.id} --dice {rolls}")
        assert [ally.hd for ally in t.party.summoned] == hds
        assert {ally.effects[0].seconds_left for ally in t.party.summoned} == {seconds}
    else:
        t.do(f"cast {caster} {spell.id} {how}")
        assert expected or SAID[spell.id] in "\n".join(t.log)
    assert changes(battle, t) == expected
    slots = battle[caster]["slots"]
    slots[spell.level - 1] -= spell.id != "detect-magic"
    assert t[caster]["slots"] == slots


@pytest.mark.parametrize("spell", SPELLS.values(), ids=list(SPELLS))
def test_with_no_foes_a_spell_harms_no_friend(t, spell):
    t.do(f"cast {CASTER[spell.list]} {spell.id}")
    assert [c.status for c in t.party.characters] == ["up"] * 3
    assert not any(e.helpless for c in t.party.characters for e in c.effects)
    assert (lost(t, "Odo"), lost(t, "Ysolde"), t["Ysolde"]["stats"]["INT"]) == (0, 0, 12)


@pytest.mark.parametrize(
    ("line", "answers", "asked"),
    [
        ("Odo cure light --on Brann", [1], "d8"),
        ("Odo cure serious --on Brann", [3], "3d8"),
        ("Odo prayer", [1], "d4"),
        ("Odo hold person", [1], "d4"),
        ("Odo plague", [5, 1], "d20 d6"),
        ("Odo blade barrier --on ogre", [3, 5], "3d8 d20"),
        ("Ysolde magic missile", [10], "10d4"),
        ("Ysolde sleep", [4], "4d6"),
        ("Ysolde fireball", [1, 10], "d6 10d6"),
        ("Ysolde meteor swarm", [1, 60, 1, 60], "d6 10d6 d6 10d6"),
        ("Ysolde confusion", [2, 2], "2d6 d8"),
        ("Ysolde wall of fire --variation ice --on ogre", [3, 5], "3d6 d20"),
        ("Ysolde animate dead", [2], "2d4"),
        ("Ysolde conjure elemental", [3], "3d4"),
        ("Ysolde death spell", [2], "2d8"),
        ("Ysolde time stop --on ogre", [1], "d4"),
    ],
)
def test_the_dice_that_spells_roll(t, line, answers, asked):
    assert rolls_asked(t.do("foe ogre --hp 99"), f"cast {line}", *answers) == asked.split()


def test_slots():
    t = table(new("conjurer", 5, "light"), *["cast Ysolde light"] * 4)
    assert "level 2" in t.refuses("cast Ysolde light")
    assert t.do("cast Ysolde light --yes")["Ysolde"]["slots"] == [0, 2, 2]


def test_a_memorised_spell_stays():
    t = table(new("conjurer", 1, "light"), "memorize Ysolde light", "drop Ysolde spellbook")
    assert t.do("cast Ysolde light", "cast Ysolde light")["Ysolde"]["memorised"] == ["Light"]


def test_a_shared_name_means_the_lowest_known(t):
    assert fork(t).do("cast Odo protection from evil")["Odo"]["slots"][:4] == [3, 3, 3, 2]
    t.do("forget Odo protection from evil", "cast Odo protection from evil")
    assert t["Odo"]["slots"][:4] == [4, 3, 3, 1]


def test_too_many_targets_draw_a_warning(battle):
    t = fork(battle)
    assert "up to 4" in t.refuses("cast Odo hold person --on B1 --on B4 --on B5 --on B7 --on B8")
    assert "up to 1" in t.refuses("cast Ysolde disintegrate --on B1 --on B4")
    assert "one target" in t.refuses("cast Ysolde magic missile --on B1 --on B4")


def test_light_goes_on_what_anyone_carries(t):
    assert t.do("cast Odo light --on Brann").effects("Brann") == {"Light": H}


@pytest.mark.parametrize(
    ("cast", "condition"),
    [
        ("Odo cure light wounds", "paralyzed"),
        ("Odo cure disease", "diseased"),
        ("Odo neutralise poison", "poisoned"),
        ("Odo remove curse", "cursed"),
        ("Ysolde remove curse", "cursed"),
        ("Ysolde stone to flesh", "petrified"),
    ],
)
def test_a_cure_ends_a_condition_put_on_by_hand(t, cast, condition):
    t.do(f"condition Brann {condition}", "condition Brann prone", f"cast {cast} --on Brann")
    assert set(t.effects("Brann")) - {"Neutralise Poison"} == {"Prone"}


def test_protection_from_evil_helps_only_against_evil_harm(t):
    t.do("foe wight", "foe banshee", "foe ogre", "cast Odo protection from evil")
    assert not fork(t).do("attack wight Odo --dice 19,5").data["success"]
    assert fork(t).do("attack ogre Odo --dice 19,5").data["success"]
    assert fork(t).do("test Odo WIS --against wight --dice 19,5").data["success"]
    assert not fork(t).do("banish Odo wight --dice 19,5").data["success"]
    assert not fork(t).do("manoeuvre Odo wight --stat STR --dice 19,5").data["success"]
    assert t.do("cast Odo finger of death --on wight --dice 19,5")["Wight"]["status"] == "up"


def test_bless_helps_attacks_and_saves_but_not_defence(t):
    t.do("foe ogre --hp 50", "cast Odo bless", "cast Odo bless")
    assert lost(t.do("attack Brann ogre --dice 14,3"), "Ogre") == 6
    assert t.do("test Brann CHA --dice 11").data["success"]
    assert not t.do("test Brann CHA --dice 12").data["success"]
    assert t.do("attack ogre Brann --dice 8").data["success"]


def test_prayer_helps_defence_alone(t):
    t.do("foe ogre", "cast Odo prayer")
    assert not t.do("attack ogre Brann --dice 20,5").data["success"]
    assert not t.do("attack Brann ogre --dice 19,5").data["success"]


def test_armour_points_absorb_and_never_stack(t):
    t.do("cast Ysolde shield", "cast Ysolde shield")
    assert lost(fork(t).do("wait 1 day", "damage Ysolde 23"), "Ysolde") == 3
    assert fork(t).do("sleep").effects("Ysolde") == {}
    t.do("cast Odo protection from evil 4", "foe ogre", "foe balor")
    assert lost(fork(t).do("damage Ysolde 23 --kind evil"), "Ysolde") == 3
    assert lost(fork(t).do("attack ogre Odo --dice 19,5"), "Odo") == 5
    # Three from its sword, and ten from its flames.
    assert lost(t.do("attack balor Odo --dice 19,1,19,19,10"), "Odo") == 7


def test_neutralise_poison_makes_immune(t):
    t.do("foe centipede", "cast Odo neutralise --on Brann", "attack centipede Brann --dice 19,19")
    assert t["Brann"]["status"] == "up"


@pytest.mark.parametrize(
    ("cast", "period"), [("Odo hold person", 10), ("Ysolde charm", 10), ("Ysolde web", 60)]
)
def test_a_spell_lasts_while_its_caster_passes_wis(t, cast, period):
    t.do("foe ogre", f"cast {cast} --on ogre", f"wait {3 * period - 1} minutes --dice 4,10,11")
    assert t.effects("Ogre")
    for failure in (3, 11):
        assert not fork(t).do(f"wait 1 minute --dice {failure}").effects("Ogre")
    t.do(f"set {cast.split()[0]} status dead", "wait 1 minute --dice 5")
    assert not t.effects("Ogre")


def test_a_web_with_nobody_in_it_is_still_tested(t):
    t.do("cast Ysolde web", "wait 2 hours --dice 1,10")
    assert t.effects("Ysolde") == {"Web": None}
    assert t.do("wait 1 hour --dice 11").effects("Ysolde") == {}


def test_keeping_a_spells_timer_is_not_bearing_it(t):
    assert t.do("cast Ysolde sleep").log[-1] == "Ysolde: Sleep (cast) 1h"
    t.do("cast Ysolde web --on Ysolde", "cast Ysolde web")
    assert [effect.name for effect in t.play["Ysolde"].effects] == ["Sleep", "Web", "Web"]


def test_plague_strikes_each_turn_until_cured(t):
    t.do("foe ogre --hp 99", "cast Odo plague --dice 5,3")
    assert lost(fork(t).do("wait 1 day --dice 16,2,5,9"), "Ogre") == 23
    t.do("wait 1 turn --dice 16", "cast Odo cure disease --on ogre", "wait 1 day")
    assert lost(t, "Ogre") == 16


def test_sleep_takes_the_weakest_that_are_awake(t):
    t.do("foe ogre", "foe ghoul", "foe 3 goblin", "cast Ysolde sleep --dice 8")
    assert [bool(foe.effects) for foe in t.party.foes] == [False, True, True, True, True]
    assert t.do("cast Ysolde sleep --dice 4").effects("Ogre") == {"Sleep": H}


def test_a_spell_that_takes_nobody_leaves_nothing_on_its_caster(t):
    assert t.do("foe owlbear", "cast Ysolde sleep").effects("Ysolde") == {}


def test_death_spell_is_not_wasted_on_the_strong(t):
    t.do("foe 2 chimera", "foe 2 goblin", "cast Ysolde death spell --dice 2")
    assert [foe.status for foe in t.party.foes] == ["up", "up", "dead", "dead"]


@pytest.mark.parametrize("cast", ["Odo silence --on Ysolde", "Ysolde anti magic"])
def test_what_stops_casting(t, cast):
    t.do(f"cast {cast}")
    assert "is under" in t.refuses("cast Ysolde light")
    assert "is under" in t.refuses("cast Ysolde detect magic")


def test_an_anti_magic_shell_stops_a_foes_spell(t):
    t.do("cast Ysolde anti magic", "foe dragon")
    t.do("feature dragon level 1 --variation missile --on Brann --dice 1,19")
    assert lost(t, "Brann") == 50


@pytest.mark.parametrize("line", ["attack Ysolde ogre", "cast Ysolde magic missile"])
def test_invisibility_ends_with_an_attack(t, line):
    t.do("foe ogre", "cast Ysolde invisibility --on Ysolde", "cast Ysolde knock", "wait 1 day")
    assert t.effects("Ysolde") == {"Invisibility": None}
    assert t.do(line).effects("Ysolde") == {}


def test_dispelling_ends_one_spell_of_its_own_kind(t):
    t.do("cast Odo bless", "cast Ysolde feeblemind --on Odo", "cast Ysolde invisibility --on Odo")
    t.do("set Odo INT 15")
    assert t["Odo"]["stats"]["INT"] == 4
    t.do("cast Ysolde dispel magic --on Odo", answers=["Feeblemind"])
    assert (t["Odo"]["stats"]["INT"], set(t.effects("Odo"))) == (15, {"Bless", "Invisibility"})
    assert set(t.do("cast Odo dispel evil --on Odo", answers=[]).effects("Odo")) == {"Invisibility"}


def test_only_stone_to_flesh_undoes_stone(t):
    t.do("cast Ysolde stone to flesh --on Brann", "cast Ysolde dispel magic --on Brann")
    assert t.do("sleep").effects("Brann") == {"Petrified": None}
    assert t.do("cast Ysolde stone to flesh --on Brann", answers=[]).effects("Brann") == {}


def test_a_wall_strikes_again_for_no_slot(t):
    assert rolls_asked(t, "cast Ysolde wall of fire", "Wall of Ice") == []
    slots = t.do("foe ogre --hp 50", "foe cube --hp 20")["Ysolde"]["slots"]
    t.do("feature Ysolde wall --on cube --on ogre --dice 9,5", answers=[])
    assert (lost(t, "Ogre"), lost(t, "Gelatinous Cube"), t["Ysolde"]["slots"]) == (9, 0, slots)
    t.do("wait 1 turn").refuses("feature Ysolde wall")


def test_raise_dead_has_seven_days(t):
    t.do("set Brann status dead", "wait 7 days")
    assert fork(t).do("cast Odo raise dead", answers=[])["Brann"]["status"] == "up"
    assert "7 days" in t.do("wait 1 minute").refuses("cast Odo raise dead")


def test_power_word_kill_stops_at_50_hp_and_is_final(t):
    spared = fork(t).do("heal Brann 1", "cast Ysolde power word --on Brann")
    assert (spared["Brann"]["status"], spared.effects("Brann")) == ("up", {})
    t.do("cast Ysolde power word --on Brann")
    assert "cannot be raised" in t.refuses("cast Odo raise dead")


def test_a_summoned_creature_fights_and_leaves(t):
    t.do("cast Odo conjure elemental")
    assert not fork(t).do("wait 1 hour").party.summoned
    assert not fork(t).do("cast Odo dispel evil --on elemental").party.summoned
    t.do("foe ogre --hp 50", "attack elemental ogre --dice 20,10,12")
    assert lost(t, "Ogre") == 22


def test_whoever_is_raised_despite_power_word_kill_is_free_of_it():
    t = green("set Brann hp 50", "cast Ysolde power word --on Brann")
    assert t.do("cast Odo raise dead --on Brann --yes").effects("Brann") == {}


def test_armour_points_that_are_spent_end_and_deal_no_damage():
    t = green("cast Ysolde shield", "defend Ysolde --damage 20 --dice 19")
    assert (t.data["damage"], t.effects("Ysolde")) == (0, {})


def test_the_seven_days_of_raise_dead_run_from_the_latest_death():
    t = green(*["set Brann status dead", "wait 5 days", "cast Odo raise dead --on Brann"] * 2)
    assert t["Brann"]["status"] == "up"


def test_death_ends_what_was_on_someone():
    assert green("cast Odo bless", "set Brann status dead").effects("Brann") == {}


def test_a_heal_left_to_itself_goes_to_whoever_has_least_of_their_hp():
    t = green("set Brann max_hp 20", "damage Brann 8", "damage Ysolde 60")
    assert lost(t.do("cast Odo cure light --dice 5"), "Ysolde") == 55


def test_a_spell_for_its_caster_alone_warns_of_anyone_else():
    assert "for Ysolde alone" in green().refuses("cast Ysolde shield --on Brann")


def test_immunity_to_a_spell_can_be_overruled():
    t = green("foe golem", "cast Ysolde magic missile --on golem --overrule --dice 12")
    assert lost(t, "Stone Golem") == 12


@pytest.mark.parametrize(
    ("line", "stays"), [("magic missile", False), ("fireball", False), ("shield", True)]
)
def test_invisibility_ends_with_an_attack_on_the_unlisted(line, stays):
    t = green("cast Ysolde invisibility --on Ysolde", f"cast Ysolde {line} --elsewhere")
    assert ("Invisibility" in t.effects("Ysolde")) == stays


def test_forgetting_a_spell_frees_only_its_place_in_memory():
    t = table(
        new("conjurer", 2, "sleep", "charm"), "memorise Ysolde sleep", "memorise Ysolde charm"
    )
    assert t.do("forget Ysolde sleep")["Ysolde"]["memorised"] == ["Charm"]
    assert "already knows" in t.refuses("learn Ysolde charm")


def test_a_slot_spent_by_hand_is_restored_by_hand():
    t = table(new("conjurer", 2), "slot Ysolde 1 --spend", "slot Ysolde 1 --spend")
    assert t.do("slot Ysolde 1")["Ysolde"]["slots"] == [1, 1]


def test_a_slot_that_was_never_spent_is_not_restored_unwarned():
    assert "every level 1 slot" in table(new("conjurer")).refuses("slot Ysolde 1")


def test_healing_gives_back_no_drained_level():
    t = green("level Brann", "drain Brann", "cast Odo cure light wounds --on Brann")
    assert t["Brann"]["level"] == 1


def test_the_seven_days_of_raise_dead_do_not_count_time_alive():
    t = green("condition Brann Cursed", "wait 8 days", "damage Brann 100", "recover Brann --dice 6")
    assert t.do("cast Odo raise dead --on Brann")["Brann"]["hp"] == 1


def test_casting_bless_again_gives_a_fresh_hour_and_none_of_it_to_the_dead():
    t = green("set Ysolde status dead", "cast Odo bless", "wait 2 turns", "cast Odo bless")
    assert (t.effects("Brann"), t.effects("Ysolde")) == ({"Bless": 3600}, {})


def test_a_cure_for_disease_ends_every_disease():
    t = green("cast Odo plague --on Brann --dice 20,3", "condition Brann Diseased")
    assert len(t.effects("Brann")) == 2
    assert not t.do("cast Odo cure disease --on Brann").effects("Brann")


def test_a_shell_does_not_stop_a_special_that_is_no_magic():
    t = green(
        "foe giant slug",
        "cast slug anti magic shell --dice 19",
        "feature slug spit --on Brann --dice 6,19",
    )
    assert t["Brann"]["hp"] == 94


def test_the_dead_regain_no_slots():
    t = green("slot Odo 1 --spend", "set Odo status dead", "sleep")
    assert t["Odo"]["slots"][0] == 3
