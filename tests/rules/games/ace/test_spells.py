import pytest

from rules.engine.registry import printed_book
from rules.views import reference
from tests.meeting import ace
from tests.rules.games.ace.heroes import after, least_to_hit, lost, new
from tests.table import Table

# Each list's ranks, in order.
LISTS = {
    "mage": (
        "Burning Hands, Charm Person, Detect Magic, Identify, Light, Magic Missile, Read Magic, "
        "Shield, Sleep, Spider Climb",
        "Darkness, Detect Invisibility, ESP, Knock, Levitation, Mirror Image, "
        "Limited Invisibility, Strength, Web, Wizard Lock",
        "Clairvoyance, Dispel Magic, Feign Death, Fireball, Fly, Haste, Lightning Bolt, "
        "Partial Illusion, Suggestion",
        "Charm Monster, Confusion, Dimension Door, Fear, Ice Storm, Curse, Wall of Fire, "
        "Remove Curse",
        "Animate Dead, Conjure Elemental, Shape Change, Stone Shape, Telekinesis, Teleportation, "
        "Transmute Rock to Mud, Wall of Force",
    ),
    "priest": (
        "Command, Cure Light Wounds, Detect Evil, Detect Magic, Light, Protection From Evil, "
        "Remove Fear, Resist Cold",
        "Augury, Chant, Find Traps, Hold Person, Resist Fire, Silence",
        "Animate Dead, Cure Blindness, Cure Disease, Dispel Magic, Feign Death, Remove Curse",
        "Cure Serious Wounds, Detect Lie, Exorcise, Neutralize Poison",
        "Cure Critical Wounds, Dispel Evil, Flame Wind, Raise Dead",
    ),
    "mirager": (
        "Charm Person, Color Spray, Darkness, Detect Invisibility, Hypnosis, Light, Mask, "
        "Partial Illusion, Wall of Fog",
        "Blind, Blur, Detect Magic, Fog Cloud, Hypnosis, Limited Invisibility, Mirror Image, "
        "Misdirection, Ventriloquism",
        "Clairvoyance, Dispel Magic, Fear, Paralysis, Complete Illusion, Suggestion",
        "Charm Monster, Confusion, Emotion, Enhanced Invisibility, Killer Nightmare",
        "Mass Charm, Maze, Mirage Blast, Projected Image, Chaotic Sensory Overload",
    ),
}
SPELLS = [
    (profession, rank, name)
    for profession, ranks in LISTS.items()
    for rank, names in enumerate(ranks, 1)
    for name in names.split(", ")
]
LEVEL, ROUND, TURN, HOUR = 9, 10, 600, 3600
# Range, and duration at level 9. None has no set end; a word leaves no timer behind.
FACTS = {
    "Animate Dead": (10, "permanent"), "Augury": ("Self", "1 round"), "Blind": (30, "3d4 rounds"),
    "Blur": ("Self", TURN), "Burning Hands": (60, "1 round"), "Chant": (30, TURN),
    "Chaotic Sensory Overload": (30, 9 * ROUND), "Charm Monster": (60, HOUR),
    "Charm Person": (120, HOUR), "Clairvoyance": (300, TURN), "Color Spray": (60, "1 round"),
    "Command": (10, ROUND), "Complete Illusion": (120, None), "Confusion": (120, ROUND),
    "Conjure Elemental": (60, "1h 30m"), "Cure Blindness": ("Touch", "permanent"),
    "Cure Critical Wounds": ("Touch", "permanent"), "Cure Disease": ("Touch", "permanent"),
    "Cure Light Wounds": ("Touch", "permanent"), "Cure Serious Wounds": ("Touch", "permanent"),
    "Curse": (30, None), "Darkness": (15, 2 * TURN), "Detect Evil": (120, HOUR),
    "Detect Invisibility": (90, 9 * TURN // 2), "Detect Lie": (30, 9 * ROUND),
    "Detect Magic": (60, TURN), "Dimension Door": ("Self", "permanent"),
    "Dispel Evil": ("Touch", 9 * ROUND), "Dispel Magic": (120, "instant"), "ESP": (90, TURN),
    "Emotion": (60, None), "Enhanced Invisibility": ("Touch", TURN), "Exorcise": (10, "permanent"),
    "Fear": (60, 9 * ROUND), "Feign Death": ("Self", 2 * TURN), "Find Traps": (30, 3 * TURN),
    "Fireball": (150, "1 round"), "Flame Wind": (60, "1 round"), "Fly": ("Touch", 9 * TURN),
    "Fog Cloud": (30, TURN), "Haste": (60, TURN), "Hold Person": (60, TURN),
    "Hypnosis": (30, 9 * ROUND), "Ice Storm": (60, "1 round"), "Identify": ("Touch", "instant"),
    "Killer Nightmare": (30, 9 * ROUND), "Knock": (60, "instant"), "Levitation": (150, 9 * TURN),
    "Light": (60, 9 * TURN), "Lightning Bolt": (120, "1 round"),
    "Limited Invisibility": ("Touch", TURN), "Magic Missile": (150, "instant"),
    "Mask": ("Self", 3 * TURN), "Mass Charm": (30, HOUR), "Maze": (30, TURN),
    "Mirage Blast": (120, "1 round"), "Mirror Image": ("Self", TURN),
    "Misdirection": (30, 9 * ROUND), "Neutralize Poison": ("Touch", "permanent"),
    "Paralysis": (60, HOUR), "Partial Illusion": (150, None), "Projected Image": (60, TURN),
    "Protection From Evil": ("Touch", 27 * ROUND), "Raise Dead": (30, "permanent"),
    "Read Magic": (1, 2 * TURN), "Remove Curse": ("Touch", "permanent"),
    "Remove Fear": ("Touch", "1 round"), "Resist Cold": ("Touch", 9 * TURN),
    "Resist Fire": ("Touch", 9 * TURN), "Shape Change": ("Self", 18 * TURN),
    "Shield": ("Self", 108 * TURN), "Silence": (120, TURN), "Sleep": (60, HOUR),
    "Spider Climb": ("Self", 9 * ROUND), "Stone Shape": ("Touch", "permanent"),
    "Strength": ("Touch", 9 * HOUR), "Suggestion": (30, HOUR), "Telekinesis": (60, 9 * ROUND),
    "Teleportation": ("Self", "instant"), "Transmute Rock to Mud": (60, 24 * HOUR),
    "Ventriloquism": (90, TURN), "Wall of Fire": (60, 9 * TURN), "Wall of Fog": (30, TURN),
    "Wall of Force": (30, 2 * TURN), "Web": (30, HOUR), "Wizard Lock": ("Touch", "permanent"),
}  # fmt: skip
NEGATED = [
    "Charm Person", "Charm Monster", "Suggestion", "Confusion", "Fear", "Curse", "Web", "Command",
    "Color Spray", "Hypnosis", "Blind", "Misdirection", "Emotion", "Killer Nightmare", "Mass Charm",
]  # fmt: skip


def knowing(spell, level=LEVEL, name="Wren"):
    profession = next(profession for profession, _, other in SPELLS if other == spell)
    return f"{new(name, profession, level, hp=20)} --spell {spell}"


def caster(spell, level=LEVEL):
    """Wren knows the spell, and Kael is a Warrior with LUCK +2."""
    return Table("ace").do(knowing(spell, level), new(hp=100))


def affected(table, spell):
    return [name for name in table.play.creatures if spell in table.effects(name)]


def test_the_lists_are_the_books():
    assert [(s.list, s.level, s.name) for s in printed_book("ace").spells.values()] == SPELLS


@pytest.mark.parametrize(("profession", "rank", "name"), SPELLS)
def test_each_spell_spends_its_slot_and_runs_its_time(profession, rank, name):
    reach, lasts = FACTS[name]
    table = Table("ace").do(f"{new('Wren', profession, LEVEL)} --spell {name} {rank}", "foe goblin")
    table.do("set goblin luck -20", f"cast Wren {name} {rank}")
    assert table["Wren"]["slots"] == [
        most - (n == rank) for n, most in enumerate((5, 4, 3, 2, 1), 1)
    ]
    game = table.play.game
    spell = next(
        s
        for s in game.book.spells.values()
        if (s.list, s.level, s.name) == (profession, rank, name)
    )
    facts = dict(row.cells for row in reference.spell_facts(game, spell, LEVEL))
    assert facts["Range"] == (reach if isinstance(reach, str) else f"{reach}'")
    if isinstance(lasts, str):
        assert facts["Lasts"] == lasts
        return
    assert {table.effects(bearer)[name] for bearer in affected(table, name)} == {lasts}
    assert bool(affected(table.do("wait 1 day"), name)) == (lasts is None)


@pytest.mark.parametrize("spell", NEGATED)
def test_a_luck_roll_of_20_negates(spell):
    table = caster(spell).do("foe hill giant")
    assert affected(after(table, f"cast Wren {spell} --on giant --dice 14"), spell) == []
    assert affected(table.do(f"cast Wren {spell} --on giant --dice 13"), spell) == ["Hill Giant"]


@pytest.mark.parametrize(
    ("spell", "level", "top", "added", "halved"),
    [
        ("Burning Hands", 1, 6, 0, False),
        ("Burning Hands", 7, 42, 0, False),
        ("Fireball", 5, 30, 0, True),
        ("Fireball", 10, 60, 0, True),
        ("Lightning Bolt", 6, 36, 0, True),
        ("Ice Storm", 7, 30, 0, True),
        ("Wall of Fire", 7, 12, 7, True),
        ("Flame Wind", 9, 48, 0, True),
    ],
)
def test_damage_is_rolled_once_and_then_each_target_saves(spell, level, top, added, halved):
    table = caster(spell, level).do("foe 2 goblin --hp 99")
    line = f"cast Wren {spell} --on goblin 1 --on Kael --on goblin 2"
    table.refuses(f"{line} --dice {top + 1}")
    table.do(f"{line} --dice {top},19,18,20")
    whole = top + added
    saved = whole // 2 if halved else whole
    assert [lost(table, name) for name in ("Goblin 1", "Kael", "Goblin 2")] == [whole, saved, saved]


@pytest.mark.parametrize(("level", "arrows"), [(1, 1), (2, 2), (3, 2), (4, 3), (9, 5), (10, 6)])
def test_magic_missiles(level, arrows):
    table = caster("Magic Missile", level).do("foe Dummy --hp 99")
    table.refuses(f"cast Wren missile --dice {4 * arrows + 1}")
    assert lost(table.do(f"cast Wren missile --dice {4 * arrows}"), "Dummy") == 5 * arrows


def test_missiles_are_shared_among_targets():
    table = caster("Magic Missile", 4).do(
        "foe 2 ant", "cast Wren missile --on ant 1 --on ant 2 --dice 5,1"
    )
    assert (lost(table, "Giant Ant 1"), lost(table, "Giant Ant 2")) == (7, 2)


@pytest.mark.parametrize(("wounds", "dice"), [("Light", 1), ("Serious", 2), ("Critical", 3)])
def test_cures(wounds, dice):
    table = caster(f"Cure {wounds} Wounds").do("damage Kael 50")
    table.refuses(f"cast Wren cure {wounds} --on Kael --dice {8 * dice + 1}")
    table.do(f"cast Wren cure {wounds} --on Kael --dice {8 * dice}")
    assert lost(table, "Kael") == 50 - 9 * dice


@pytest.mark.parametrize(
    ("spell", "ac", "luck"),
    [
        ("Shield", 3, 0),
        ("Blur", 3, 1),
        ("Limited Invisibility", 5, 3),
        ("Enhanced Invisibility", 5, 3),
    ],
)
def test_protections_do_not_stack_with_themselves(spell, ac, luck):
    table = caster(spell).do(*[f"cast Wren {spell} --on Wren"] * 2)
    assert (table["Wren"]["ac"], table["Wren"]["luck"]) == (10 + ac, 9 + luck)
    table.do("foe goblin", "attack Wren goblin --dice 1")
    assert table["Wren"]["ac"] == (10 if spell == "Limited Invisibility" else 10 + ac)


def test_a_spell_aimed_at_a_foe_ends_limited_invisibility():
    table = Table("ace").do(knowing("Sleep") + " --spell limited invisibility", "foe goblin")
    assert table.do("cast Wren limited --on Wren", "cast Wren sleep").effects("Wren") == {}


def test_different_spells_stack():
    table = Table("ace").do(knowing("Shield") + " --spell limited invisibility")
    assert table.do("cast Wren shield", "cast Wren limited --on Wren")["Wren"]["ac"] == 18


@pytest.mark.parametrize(("start", "roll", "score", "bab"), [(10, 6, 16, 2), (15, 8, 18, 3)])
def test_strength_stops_at_18(start, roll, score, bab):
    table = caster("Strength").do(
        f"set Kael STR {start}", f"cast Wren strength --on Kael --dice {roll}"
    )
    assert (table["Kael"]["stats"]["STR"], table["Kael"]["bab"]) == (score, bab)


def test_protection_from_evil_counts_against_the_evil_alone():
    table = caster("Protection From Evil").do("cast Wren protection --on Kael")
    table.do("foe dire wolf", "foe ant", "foe Bandit --hp 4")
    needs = [least_to_hit(table, foe, "Kael") for foe in ("wolf", "ant", "Bandit")]
    assert needs == [12 - 4, 10 - 2, 10]
    assert least_to_hit(table.do("set Bandit tags evil"), "Bandit", "Kael") == 12
    assert table.do("test Kael luck --against wolf --dice 16").data["success"]
    assert not table.do("test Kael luck --against ant --dice 17").data["success"]


@pytest.mark.parametrize(
    ("ward", "spell", "form", "dice", "damage"),
    [
        ("fire", "Fireball", "", "40,15", 10),
        ("fire", "Fireball", "", "40,14", 20),
        ("fire", "Lightning Bolt", "", "40,17", 40),
        ("fire", "Flame Wind", "", "40,14", 20),
        ("cold", "Ice Storm", "", "20,15", 5),
        ("cold", "Burning Hands", "", "40", 40),
        ("cold", "Burning Hands", "--variation freezing", "40", 20),
        ("fire", "Burning Hands", "--variation freezing", "40", 40),
        ("cold", "Wall of Fire", "--variation ice", "11,14", 10),
    ],
)
def test_resistance_halves_damage_and_adds_3_luck(ward, spell, form, dice, damage):
    table = caster(spell).do(new("Osk", "priest", 3), f"cast Osk resist {ward} --on Kael")
    assert lost(table.do(f"cast Wren {spell} --on Kael {form} --dice {dice}"), "Kael") == damage


def test_chant_helps_one_side_and_hinders_the_other():
    table = caster("Chant").do("foe hill giant", "cast Wren chant")
    found = [(table[name]["bab"], table[name]["luck"]) for name in ("Wren", "Kael", "Hill Giant")]
    assert found == [(7, 10), (1, 3), (1, 5)]


def test_sleep_takes_the_weakest_first_and_none_of_level_5():
    table = caster("Sleep").do("foe dire wolf", "foe Ogre --hp 16", "foe ant", "foe 2 goblin")
    few = after(table, "cast Wren sleep --dice 8,20,1,1")
    assert affected(few, "Sleep") == ["Giant Ant", "Goblin 2"]
    table.do("cast Wren sleep --dice 16,1,1,1,1,1")
    assert affected(table, "Sleep") == ["Ogre", "Giant Ant", "Goblin 1", "Goblin 2"]
    assert "cannot act" in table.refuses("attack Ogre Kael")


def test_hold_person_holds_humanoids_with_no_roll():
    table = caster("Hold Person").do("foe rat", "foe werewolf", "foe goblin", "foe skeleton")
    assert affected(after(table, "cast Wren hold person --dice 3"), "Hold Person") == ["Goblin"]
    both = after(table, "cast Wren hold person --dice 4")
    assert affected(both, "Hold Person") == ["Werewolf", "Goblin"]
    table.do("foe Bandit --hp 5", "cast Wren hold person --on Bandit --dice 2")
    assert affected(table, "Hold Person") == ["Bandit"]


def test_color_spray_fells_those_of_the_casters_level_or_below():
    table = caster("Color Spray", 2).do("foe Thug --hp 8", "foe Brute --hp 9")
    table.do("cast Wren color spray --dice 1,7")
    assert (table.effects("Thug"), table.effects("Brute")) == ({"Color Spray": 7 * ROUND}, {})


def test_blind_lasts_3d4_rounds():
    table = caster("Blind").do("foe goblin", "cast Wren blind --dice 1,12")
    assert table.effects("Goblin") == {"Blind": 12 * ROUND}


@pytest.mark.parametrize(("spell", "most"), [("Confusion", 8), ("Hypnosis", 6)])
def test_a_rolled_number_of_targets(spell, most):
    table = caster(spell).do("foe 9 goblin")
    table.refuses(f"cast Wren {spell} --dice {most + 1}")
    assert len(affected(table.do(f"cast Wren {spell} --dice {most}{',1' * 9}"), spell)) == most


@pytest.mark.parametrize("spell", ["Paralysis", "Mass Charm"])
def test_twice_the_casters_maximum_hp(spell):
    table = caster(spell).do("damage Wren 19", "foe 5 Thug --hp 10")
    assert len(affected(table.do(f"cast Wren {spell} --dice 1,1,1,1,1"), spell)) == 4


@pytest.mark.parametrize("spell", ["Paralysis", "Maze"])
def test_a_luck_roll_each_round_ends_it(spell):
    table = caster(spell).do("foe goblin", "fight --dice 6,1", f"cast Wren {spell}", "next")
    assert affected(table.do("next --dice 19"), spell) == ["Goblin"]
    assert affected(table.do("next", "next", "next --dice 20"), spell) == []


def test_web_spares_str_18_and_allows_a_roll_every_4_rounds():
    table = caster("Web").do("set Kael STR 18", "foe goblin")
    table.do("cast Wren web --on Kael --on goblin --dice 1,1", "wait 3 rounds --dice 20")
    assert affected(table, "Web") == ["Goblin"]
    assert affected(table.do("wait 1 round --dice 20"), "Web") == []


def test_the_nightmare_kills_with_a_hit_at_plus_4():
    table = caster("Killer Nightmare").do("foe hill giant", "cast Wren nightmare --dice 1")
    assert table.do("wait 1 round --dice 9")["Hill Giant"]["status"] == "up"
    assert table.do("wait 1 round --dice 10")["Hill Giant"]["status"] == "dead"


def test_sensory_overload_costs_2_bab_pass_or_fail():
    table = caster("Chaotic Sensory Overload").do("foe 2 goblin", "cast Wren chaotic --dice 20,19")
    assert (table["Goblin 1"]["bab"], affected(table, "Confused")) == (-2, ["Goblin 2"])


def test_fog_disorients_for_a_round_and_can_be_rolled_again_for_no_slot():
    table = caster("Fog Cloud").do("foe goblin", "cast Wren fog cloud --dice 20")
    assert table.effects("Goblin") == {}
    table.do("feature Wren fog cloud --dice 19")
    assert (table.effects("Goblin"), table["Wren"]["slots"][1]) == ({"Disoriented": ROUND}, 3)


@pytest.mark.parametrize(
    ("form", "dice", "damage"),
    [
        ("missile", "20", 0),
        ("missile", "19,20", 25),
        ("fireball", "19,40,19", 40),
        ("lightning", "19,40,20", 20),
    ],
)
def test_mirage_blast_is_real_to_those_who_believe_it(form, dice, damage):
    table = caster("Mirage Blast").do("foe goblin --hp 99")
    table.do(f"cast Wren mirage blast --variation {form} --dice {dice}")
    assert lost(table, "Goblin") == damage
    assert any("deals" in line for line in table.log) == bool(damage)


def test_dispel_evil_banishes_only_the_evil_for_as_long_as_it_lasts():
    table = caster("Dispel Evil").do("foe ant", "foe 2 dire wolf")
    table.do("cast Wren dispel evil --on ant --dice 1")
    table.do(
        "feature Wren dispel --on wolf 1 --dice 16", "feature Wren dispel --on wolf 2 --dice 15"
    )
    assert [foe.status for foe in table.party.foes] == ["up", "up", "down"]
    table.do("wait 9 rounds").refuses("feature Wren dispel --on wolf 1")


@pytest.mark.parametrize(
    ("harm", "cure", "not_this"),
    [
        ("Fear", "remove fear", "remove curse"),
        ("Emotion", "remove fear", "cure disease"),
        ("Killer Nightmare", "remove fear", "exorcise"),
        ("Curse", "remove curse", "remove fear"),
        ("Blind", "cure blindness", "neutralize poison"),
        ("Web", "dispel magic", "cure blindness"),
    ],
)
def test_each_remedy_ends_its_own_ill(harm, cure, not_this):
    table = caster(harm).do(new("Osk", "priest", 9), f"cast Wren {harm} --on Kael --dice 1")
    assert list(table.do(f"cast Osk {not_this} --on Kael").effects("Kael")) == [harm]
    assert table.do(f"cast Osk {cure} --on Kael").effects("Kael") == {}


@pytest.mark.parametrize(
    ("condition", "cure"), [("Poisoned", "neutralize"), ("Possessed", "exorcise")]
)
def test_remedies_for_what_the_referee_lays_on(condition, cure):
    table = caster("Exorcise").do(f"condition Kael {condition}", f"cast Wren {cure} --on Kael")
    assert table.effects("Kael") == {}


def test_raise_dead():
    table = caster("Raise Dead").do("damage Kael 200", "wait 1 year", "cast Wren raise --on Kael")
    assert (table["Kael"]["hp"], table["Kael"]["status"]) == (1, "up")


def test_animate_dead_raises_one_for_each_level():
    raised = caster("Animate Dead").do("cast Wren animate dead", "wait 1 year").party.summoned
    assert [(ally.id, ally.hp) for ally in raised] == [("skeleton", 4)] * LEVEL


@pytest.mark.parametrize("element", ["Fire", "Water", "Earth", "Air"])
def test_an_elemental_stays_a_turn_for_each_level(element):
    table = caster("Conjure Elemental").do(f"cast Wren conjure --variation {element}")
    assert table.do("wait 8 turns")[f"{element} Elemental"]["hp"] == 36
    assert table.do("wait 1 turn").party.summoned == ()


@pytest.mark.parametrize(("roll", "outcome"), [(75, "works"), (76, "fails")])
def test_augury(roll, outcome):
    assert outcome in caster("Augury").do(f"cast Wren augury --dice {roll}").log[1]


def test_mirror_image_counts_1d4_images():
    table = caster("Mirror Image")
    table.refuses("cast Wren mirror image --dice 5")
    assert table.do("cast Wren mirror image --dice 4").play["Wren"].effects[0].count == 4


def test_silence_stops_casting():
    table = caster("Silence").do("cast Wren silence --on Wren")
    assert "Silence" in table.refuses("cast Wren light")


@pytest.mark.parametrize("profession", ["mage", "mirager"])
@pytest.mark.parametrize("level", [1, 6, 10])
def test_a_new_caster_knows_a_spell_for_each_slot(profession, level):
    table = Table("ace").do(new("Wren", profession, level))
    ranks = [table.play.book.spells[spell].level for spell in table.play["Wren"].spells]
    slots = table["Wren"]["max_slots"]
    assert ranks == [rank for rank, count in enumerate(slots, 1) for _ in range(count)]


def test_a_priest_knows_the_whole_list_and_a_mage_has_to_learn():
    assert len(caster("Command", 1)["Wren"]["spells"]) == 28
    table = caster("Shield", 3)
    assert "does not know" in table.refuses("cast Wren knock")
    assert table.do("learn Wren knock", "cast Wren knock")["Wren"]["slots"] == [2, 0]


def test_protection_from_evil_adds_2_luck_against_an_evil_creatures_spell():
    table = ace("foe werewolf", "foe giant ant", "cast Aldith protection --on Durn")
    for foe, least in (("werewolf", 16), ("ant", 18)):
        for roll in (least - 1, least):
            charmed = after(table, f"cast {foe} charm person --on Durn --dice {roll}")
            assert ("Charm Person" in charmed.effects("Durn")) == (roll < least)
            tested = after(table, f"test Durn luck --against {foe} --dice {roll}")
            assert tested.data["success"] == (roll == least)


@pytest.mark.parametrize(("strength", "held"), [(17, True), (18, False)])
def test_a_web_holds_str_17(strength, held):
    table = ace(f"set Durn STR {strength}", "cast Sael web --on Durn --dice 1")
    assert ("Web" in table.effects("Durn")) == held


def test_a_chant_reaches_a_character_who_joins():
    table = ace("cast Aldith chant", new("Kael"))
    assert "Chant" in table.effects("Kael")


def test_a_chant_reaches_whoever_comes_off_the_bench():
    assert "Chant" in ace("bench Durn", "cast Aldith chant", "bench Durn").effects("Durn")


def test_a_spells_resistance_holds_for_a_foe_as_well():
    table = ace(
        "foe Brute --hp 50", "cast brute resist fire --on brute", "damage brute 10 --kind fire"
    )
    assert lost(table, "Brute") == 5
