"""Rules that nothing in the books reaches, shown with invented entries."""

import msgspec
import pytest

from rules.games.green_hack.numbers import skill_as_rolled
from rules.mechanics.creatures import effects, reactions
from rules.mechanics.magic import magic_items, powers
from rules.model.entries import Pack
from rules.model.party import Party
from rules.model.vocabulary import Effect
from tests.green_hack import lost, new
from tests.meeting import green
from tests.rules.games.ace.heroes import least_to_hit
from tests.rules.games.ace.heroes import new as new_ace
from tests.table import Table

HUGE = "--hd 1 --hp 99"


def brewed(game, **entries):
    """Each entry is an inline TOML table without its braces, and is called Thing."""
    text = "\n".join(
        f'{kind} = [{{ id = "thing", name = "Thing", {keys} }}]' for kind, keys in entries.items()
    )
    pack = msgspec.toml.decode(text, type=Pack)
    return Table(party=Party("Test", game, homebrew=pack))


def with_class(feature, level=1, game="green-hack", **entries):
    keys = 'hit_die = "d6", start_hp = "6", spell_list = "arcane", slots = [[1]], '
    keys += f'features = [{{ name = "Knack", {feature} }}]'
    return brewed(game, classes=keys, **entries).do(
        new("thing", level, "slumber", name="Zed"), f"foe Ox {HUGE}"
    )


def with_spell(keys, game="green-hack"):
    t = brewed(game, spells=f'list = "arcane", level = 1, {keys}')
    return t.do(new("thief"), new("conjurer", 3, "thing"), f"foe Ox {HUGE}")


def modifier(to, when="", add=2):
    return f'modifiers = [{{ to = ["{to}"], add = {add}, when = {[when] if when else []} }}]'


@pytest.mark.parametrize(
    ("keys", "line", "need"),
    [
        (modifier("attack", "behind"), "attack Zed Ox --behind", "1-15"),
        (modifier("attack", "behind"), "attack Zed Ox", "1-13"),
        (modifier("attack", "unarmed"), "attack Zed Ox", "1-15"),
        (modifier("attack", "unarmed"), "test Zed RAN", "1-13"),
        (modifier("attack", "evil"), "test Zed MEL --against evil", "1-15"),
        (modifier("attack", "weapon"), "attack Zed Ox", "1-15"),
        (modifier("STR"), "test Zed STR", "1-12"),
        (modifier("resist"), "cast Ox slumber --on Zed", "1-12"),
        (modifier("spell"), "cast Zed slumber --elsewhere --yes", "1-12"),
    ],
)
def test_a_modifier_counts_once_and_only_where_it_applies(keys, line, need):
    assert f"needs {need}" in " ".join(with_class(keys).do(line).log)


def test_what_a_monster_imposes_on_a_stat_counts():
    t = brewed("green-hack", monsters='hd = 1, imposes = [{ to = ["STR"], add = -3 }]')
    t.do(new("thief"), "foe thing", "test Pim STR --against thing")
    assert "needs 1-7" in t.log[0]


def test_a_blow_that_rolls_below_1_deals_nothing():
    t = with_class(modifier("damage", add=-9)).do("attack Zed Ox --dice 5")
    assert lost(t, "Ox") == 0


@pytest.mark.parametrize(("roll", "mood"), [(8, "Trick"), (5, "help"), (4, "help")])
def test_a_reaction_bonus_moves_towards_the_friendliest(roll, mood):
    t = with_class(modifier("reaction")).do(f"reaction --dice {roll},2")
    assert mood.lower() in t.log[0].lower()


def test_a_reaction_at_disadvantage_keeps_the_less_friendly():
    t = with_class('modifiers = [{ to = ["reaction"], edge = "disadvantage" }]')
    assert "kill" in t.do("reaction --dice 4,8").log[0].lower()


def test_a_reaction_bonus_outlasts_a_friend_who_has_none():
    t = with_class(modifier("reaction")).do(new("thief"), "reaction --dice 2")
    assert "friends" in t.log[0]


@pytest.mark.parametrize(("cost", "hp"), [(0, 100), (1, 99)])
def test_a_feature_costs_its_hp(cost, hp):
    t = with_class(f'cost_hp = {cost}, does = [{{ say = "Ha" }}]').do("feature Zed knack")
    assert t["Zed"]["hp"] == hp


def test_a_feature_with_only_a_limit_can_be_used_up():
    assert "has used" in with_class('per = "day"').do("feature Zed knack").refuses(
        "feature Zed knack"
    )


def test_the_strongest_of_two_guards_holds():
    guards = (
        'guards = [{ against = ["fire"], takes = "half" }, { against = ["fire"], takes = "one" }]'
    )
    assert lost(with_class(guards).do("damage Zed 10 --kind fire"), "Zed") == 1


def test_an_effect_that_lasts_until_hurt():
    t = with_spell('duration = "1 hour", does = [{ effect = { until = "hurt" } }]')
    assert t.do("cast Ysolde thing", "damage Ysolde 1").effects("Ysolde") == {}


def test_an_effect_goes_by_its_casters_level():
    repeats = 'every = "1 turn", repeat = [{ damage = "L" }], ' + modifier("STR", add='"L"')
    t = with_spell(
        f'targets = "ally", duration = "1 hour", does = [{{ effect = {{ {repeats} }} }}]'
    )
    pim = t.do("cast Ysolde thing --on Pim", "wait")["Pim"]
    assert (pim["stats"]["STR"], pim["hp"]) == (13, 97)


@pytest.mark.parametrize(("roll", "lands"), [(5, False), (15, True)])
def test_a_step_that_must_hit_is_defended_against(roll, lands):
    t = with_spell('targets = "foe", does = [{ attack_roll = true, damage = "3" }]')
    assert lost(t.do(f"cast Ox thing --on Pim --dice 20,{roll}"), "Pim") == 3 * lands


@pytest.mark.parametrize(
    "step",
    ['damage = "3"', 'fells = "down"', "effect = { helpless = true }", 'on = "foes", damage = "3"'],
)
@pytest.mark.parametrize(("roll", "escapes"), [(1, True), (20, False)])
def test_whatever_harm_a_foes_spell_does_can_be_resisted(step, roll, escapes):
    t = with_spell(f'targets = "anyone", duration = "1 hour", does = [{{ {step} }}]').do(
        "bench Ysolde"
    )
    before = t["Pim"]
    assert (t.do(f"cast Ox thing --on Pim --dice {roll}")["Pim"] == before) == escapes


@pytest.mark.parametrize("step", ['damage = "L - 9"', 'heal = "L - 9"'])
def test_an_amount_below_0_does_nothing(step):
    t = with_spell(f"does = [{{ {step} }}]").do("damage Ysolde 5", "cast Ysolde thing")
    assert lost(t, "Ysolde") == 5


def test_a_stat_is_lost_down_to_1():
    t = with_spell("does = [{ lose = { STR = 30 } }]").do("cast Ysolde thing")
    assert t["Ysolde"]["stats"]["STR"] == 1


def test_the_least_summoning_has_1_hd_and_1_hp():
    t = with_spell('does = [{ summon = { hd = "1", hp = "1" } }]').do("cast Ysolde thing")
    assert (t["Thing"]["hd"], t["Thing"]["hp"]) == (1, 1)


def test_a_spell_on_the_foes_alone_falls_on_a_newcomer():
    t = with_spell('duration = "1 hour", does = [{ on = "foes", effect = {} }]')
    assert t.do("cast Ysolde thing", "foe goblin").effects("Goblin") == {"Thing": 3600}


@pytest.mark.parametrize(
    ("game", "keys", "called", "hp"),
    [
        ("green-hack", 'hd = 1, hp = "1"', "", 1),
        ("green-hack", 'hd = 1, hp = "99"', "--hd 2", range(2, 17)),
        ("ace", 'hp = "1"', "", 1),
        ("ace", 'hd = 3, hp = "5 x L"', "", 5),
        ("ace", 'hd = 3, hd_up_to = 4, hp = "5 x L"', "", range(15, 21)),
        ("ace", "hd = 2, hd_bonus = 1", "", 9),
        ("ace", "hd = 1, hd_bonus = -9", "", 1),
        ("ace", "ac = 12", "", 4),
    ],
)
def test_a_monsters_hp(game, keys, called, hp):
    made = brewed(game, monsters=keys).do(f"foe thing {called}")["Thing"]["hp"]
    assert made in hp if isinstance(hp, range) else made == hp


def test_in_ace_a_weapon_deals_d6_unless_told_and_a_bonus_can_depend_on_the_foe():
    t = brewed("ace", gear=f'kind = "weapon", {modifier("attack", "evil")}')
    t.do(new_ace(), "gain Kael thing", "equip Kael thing", "foe dire wolf")
    assert least_to_hit(t, "Kael", "Dire Wolf") == 14 - 2
    assert lost(t.do("attack Kael wolf --dice 20,6"), "Dire Wolf") == 6


def test_in_ace_a_penalty_with_no_room_goes_to_the_least_useful_score():
    t = brewed("ace", races="adjust = { STR = -16 }")
    t.do("new Zed --race thing --class warrior --bare --dice " + ",".join(["12"] * 9))
    assert list(t["Zed"]["stats"].values()) == [3, 18, 18, 17, 18, 18]


def test_in_ace_a_class_with_no_attacks_given_makes_one_and_fists_are_blunt():
    monster = 'hp = "9", ac = 1, guards = [{ against = ["blunt"] }]'
    t = brewed("ace", classes='hit_die = "d6", start_hp = "6"', monsters=monster)
    play = t.do(new_ace("Zed", "thing"), "foe thing").play
    assert play.game.matchup(play, "Zed", "Thing")[3:5] == (1, "none")


def test_in_ace_a_step_that_must_hit_has_its_users_bab():
    t = brewed(
        "ace", monsters='hp = "4", bab = 0, on_hit = [{ attack_roll = true, damage = "50" }]'
    )
    t.do(new_ace(hp=100), "foe thing")
    assert lost(t.do("attack thing Kael --dice 20,1,9"), "Kael") == 1
    assert lost(t.do("attack thing Kael --dice 20,1,10"), "Kael") == 52


def test_a_class_starts_with_1_hp_and_a_level_takes_none_away():
    t = brewed(
        "green-hack",
        classes='hit_die = "d4 - 9", start_hp = "d4 - 9", slots = [[1, 2, 0]], spell_list = "x"',
    )
    zed = t.do("new Zed --class thing --level 2 --bare", "level Zed")["Zed"]
    assert (zed["max_hp"], zed["max_slots"]) == (1, [1, 2])


def test_a_form_of_a_foes_spell_can_be_resisted():
    t = with_spell('targets = "anyone", variations = [{ name = "Hot", does = [{ damage = "3" }] }]')
    assert lost(t.do("cast Ox thing --on Pim --dice 1"), "Pim") == 0


def test_what_a_bearers_death_sets_off_comes_at_once_and_for_each():
    mark = 'effect = { on_death = [{ summon = { hd = "1", hostile = true } }] }'
    t = with_spell(f'targets = "party", duration = "1 hour", does = [{{ {mark} }}]')
    t.do("cast Ysolde thing", "set Pim status dead")
    assert len(t.play.foe_names) == 2
    assert t.do("wait 2 hours").play.standing(t.play.foe_names) == t.play.foe_names


def test_a_reaction_bonus_for_a_kind_counts_only_for_the_one_that_reacts():
    t = with_class(modifier("reaction", "undead")).do("foe ghoul")
    play = t.play
    assert not reactions.sway_over(play, "Ox").bonuses
    assert reactions.sway_over(play, "Ghoul").bonuses == [("Knack", 2)]


def test_two_limited_powers_count_their_own_uses():
    t = green("foe dragon", "feature dragon level 1 spell --variation light --dice 3")
    t.do("feature dragon level 2 spell --variation knock --dice 1")
    uses = {used.name: used.uses_left for used in t.party.foes[0].recharging}
    assert uses == {"Level 1 Spell": 2, "Level 2 Spell": 0}


def test_a_new_caster_draws_as_many_level_0_spells_as_the_class_has():
    spell = 'list = "odd", level = 0'
    t = brewed(
        "green-hack",
        spells=spell,
        classes='hit_die = "d6", start_hp = "6", spell_list = "odd", cantrips = "1"',
    )
    assert t.do("new Zed --class thing").party.characters[0].spells == ("thing",)


def test_level_0_spells_are_drawn_beside_the_first_spellbook():
    keys = 'hit_die = "d6", start_hp = "6", spell_list = "arcane", '
    keys += 'cantrips = "1", starting_spells = "1"'
    t = brewed("green-hack", spells='list = "arcane", level = 0', classes=keys)
    t.do("new Zed --class thing", "new Yan --class thing --spell sleep")
    assert [len(character.spells) for character in t.party.characters] == [2, 1]


def test_a_bonus_to_spells_helps_to_keep_one_up():
    t = with_class(modifier("spell")).do("cast Zed charm --elsewhere --yes", "wait --dice 12")
    assert "Charm" in t.effects("Zed")


@pytest.mark.parametrize(
    "keys", ['tests = ["DEX"]', 'grants = "banish"', 'per = "day"', "does = [{}]"]
)
def test_any_one_key_makes_a_feature_usable(keys):
    assert [power.name for power in powers.usable(with_class(keys).play, "Zed")] == ["Knack"]


def test_a_hostile_summoning_outstays_its_spell():
    t = with_spell('duration = "1 turn", does = [{ summon = { hd = "1", hostile = true } }]')
    assert t.do("cast Ysolde thing", "wait 1 hour")["Thing"]["status"] == "up"


def test_a_repeat_that_harms_is_logged_every_time():
    effect = 'every = "1 minute", repeat = [{ damage = "1" }]'
    t = with_spell(f'duration = "10 minutes", does = [{{ effect = {{ {effect} }} }}]')
    assert sum("Ysolde takes 1" in line for line in t.do("cast Ysolde thing", "wait").log) == 10


def test_a_second_dose_with_no_end_replaces_one_that_has():
    play = green("condition Odo Prone --for 1 hour").play
    effects.lay(play, "Odo", Effect("Prone"))
    assert [effect.seconds_left for effect in play["Odo"].effects] == [None]


def test_a_conjurers_odds_have_no_advantage_against_a_special_that_is_not_magic():
    riddle = 'hd = 1, powers = [{ name = "Riddle", targets = "foe", does = [{ save = "INT" }] }]'
    t = brewed("green-hack", monsters=riddle).do(new("conjurer"), new("thief"), "foe thing")
    t.do("feature thing riddle", answers=["Ysolde"])
    assert "1-10 50%" in t.questions[0].options[0].detail


def test_each_of_two_who_die_in_one_step_sets_off_their_own_effect():
    mark = 'effect = { on_death = [{ summon = { hd = "1", hostile = true } }] }'
    t = with_spell(f'targets = "party", does = [{{ {mark} }}, {{ fells = "dead" }}]')
    assert len(t.do("cast Ysolde thing").play.foe_names) == 1 + 2


def test_a_cure_leaves_the_dead_as_they_are():
    t = with_spell('targets = "anyone", does = [{ cures = ["unraisable"] }]')
    t.do("set Pim hp 9", "cast Ox power word --on Pim --dice 20", "cast Ysolde thing --on Pim")
    assert list(t.effects("Pim")) == ["Power Word, Kill"]


def test_a_spell_with_no_range_picks_only_from_those_nearby():
    t = with_spell('targets = "foes", does = [{ damage = "1" }]')
    t.do("foe ogre", "set ogre range far-away", "cast Ysolde thing")
    assert (lost(t, "Ox"), lost(t, "Ogre")) == (1, 0)


def test_a_step_on_the_unlisted_that_is_permanent_keeps_no_timer():
    t = with_spell('targets = "foe", does = [{ lasts = "permanent", effect = {} }]')
    assert t.do("cast Ysolde thing --elsewhere").effects("Ysolde") == {}


def test_a_bonus_to_damage_counts_for_a_foe_who_bears_it():
    t = with_spell(f'targets = "anyone", does = [{{ effect = {{ {modifier("damage")} }} }}]')
    assert lost(t.do("cast Ysolde thing --on Ox", "attack Ox Pim --dice 15,3"), "Pim") == 3 + 2


def test_in_ace_a_foe_has_its_bonus_to_damage_and_a_touch_of_no_damage_deals_none():
    rage = f'list = "mage", level = 1, does = [{{ effect = {{ {modifier("damage")} }} }}]'
    t = brewed(
        "ace", spells=rage, monsters='hp = "4", attacks = [{ name = "touch", damage = "0" }]'
    )
    t.do(new_ace(hp=50), "foe thing", "attack Thing Kael --dice 20")
    assert lost(t, "Kael") == 0
    t.do("foe goblin", "cast goblin thing --on goblin", "attack goblin Kael --dice 20,3")
    assert lost(t, "Kael") == 3 + 2


def test_a_step_can_drive_a_foe_off_unhurt_and_spares_those_under_its_least_hd():
    t = with_spell('targets = "foes", does = [{ fells = "routed", min_hd = "2" }]')
    t.do("foe ogre", "cast Ysolde thing --on Ox --on ogre")
    assert (t.play["Ox"].routed, t.play["Ogre"].routed, lost(t, "Ogre")) == (False, True, 0)


def test_of_two_multipliers_of_attacks_the_greater_holds():
    triple = 'effect = { modifiers = [{ to = ["attacks"], times = 3 }] }'
    t = brewed("ace", spells=f'list = "mage", level = 1, does = [{{ {triple} }}]')
    t.do(new_ace("Kael", "mage", 5), "cast Kael thing --yes", "cast Kael haste --on Kael --yes")
    assert t.play.game.swings(t.play, "Kael") == 3


@pytest.mark.parametrize(("caster", "is_heard"), [("Ysolde", True), ("Ox", False)])
def test_players_read_the_dice_of_their_own_spells_and_not_of_a_foes(caster, is_heard):
    step = f'chance = 50, bonus = "d4", effect = {{ {modifier("STR")} }}'
    t = with_spell(f'targets = "anyone", duration = "1 hour", does = [{{ {step} }}]')
    t.do("reveal Ox", f"cast {caster} thing --on Pim --dice 50,3")
    heard = " ".join(line.players for line in t.lines)
    assert ("[50] works" in heard, "rolls 3" in heard) == (is_heard, is_heard)
    assert t["Pim"]["stats"]["STR"] == 13


@pytest.mark.parametrize(
    ("line", "effect"),
    [("reveal thing", "Thing"), ("hide thing --as Monk", "Monk"), ("hide thing", "Affliction")],
)
def test_an_effect_with_no_name_takes_the_one_that_players_know_its_foe_by(line, effect):
    t = brewed("green-hack", monsters='hd = 1, on_hit = [{ effect = {}, lasts = "1 day" }]')
    t.do(new("thief"), "foe thing", "fight --dice 20", line, "attack thing Pim --dice 19,1", "end")
    assert list(t.effects("Pim")) == [effect]


@pytest.mark.parametrize(("kind", "taken"), [("cold", 0), ("acid", 3)])
def test_a_pool_absorbs_any_one_of_its_kinds_of_harm(kind, taken):
    t = with_spell('does = [{ pool = "5", effect = { pool_when = ["fire", "cold"] } }]')
    assert lost(t.do("cast Ysolde thing", f"damage Ysolde 3 --kind {kind}"), "Ysolde") == taken


def test_a_scroll_is_cast_at_the_lowest_level_of_its_own_list():
    book = brewed("ace").play.book
    third = {s.list: s for s in book.spells.values() if s.level == 3}
    for spell_list, spell in third.items():
        (caster,) = [c for c in book.classes.values() if c.spell_list == spell_list]
        level = magic_items.lowest_caster(book, spell)
        assert [len(row) >= 3 and row[2] > 0 for row in caster.slots[level - 2 : level]] == [
            False,
            True,
        ]


def test_armour_that_is_only_carried_gives_nothing():
    t = brewed("green-hack", gear=f'kind = "armour", ac = 9, {modifier("STR")}')
    t.do(new("warrior"), "gain Brann thing")
    assert t["Brann"]["stats"]["STR"] == 10
    assert t.do("equip Brann thing")["Brann"]["stats"]["STR"] == 12


@pytest.mark.parametrize(("when", "mel", "ran"), [("melee", 15, 13), ("unarmed", 13, 13)])
def test_a_bonus_for_a_way_of_fighting_is_in_the_sheets_number(when, mel, ran):
    play = with_class(modifier("attack", when)).do("gain Zed club", "equip Zed club").play
    shown = [skill_as_rolled(play.game, play["Zed"], which).value for which in ("MEL", "RAN")]
    assert shown == [mel, ran]


def test_gear_that_does_something_does_it_to_its_user_or_to_whoever_is_named():
    t = brewed("green-hack", gear='counted = true, does = [{ heal = "3" }]')
    t.do(new("warrior"), new("thief"), "damage party 10", "gain Brann 2 thing")
    t.do("use Brann thing", "use Brann thing --on Pim")
    assert (lost(t, "Brann"), lost(t, "Pim")) == (7, 7)


def test_a_lasting_spell_summons_even_when_it_is_aimed_at_nobody():
    t = with_spell('targets = "area", duration = "1 hour", does = [{ summon = { hd = "2" } }]')
    t.do("remove Ox", "cast Ysolde thing")
    assert [ally.hd for ally in t.party.summoned] == [2]


def test_an_onslaught_ends_when_the_last_foe_falls_as_its_go_begins():
    burn = 'effect = { every = "go", repeat = [{ damage = "200" }] }'
    t = with_spell(f'targets = "foe", duration = "1 hour", does = [{{ {burn} }}]')
    t.do(f"foe Yak {HUGE}", "cast Ysolde thing --on Yak", "fight --dice 20,20", "onslaught")
    assert (t["Yak"]["status"], t.data["summary"]["blows"], t.party.fight.turn) == (
        "down",
        1,
        "Pim",
    )
