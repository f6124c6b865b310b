import pytest

from rules.engine.registry import printed_book
from tests.meeting import ace
from tests.rules.games.ace.heroes import after, hero, least_to_hit, lost, new

KEYS = ("ac", "hp", "initiative", "bab", "morale", "luck", "move", "xp")
# The most that appear, the most damage, and then the keys above.
PRINTED = {
    "Hill Giant": (1, 12, 14, 24, 0, 2, 7, 6, 90, 210),
    "Giant Ant": (6, 6, 17, 9, 1, 2, 12, 0, 180, 32),
    "Dire Wolf": (6, 8, 14, 17, 1, 4, 9, 4, 180, 128),
    "Skeleton": (6, 8, 12, 4, 0, 0, 12, 1, 90, 16),
    "Goblin": (6, 8, 14, 4, 0, 0, 6, 0, 90, 8),
    "Giant Rat": (4, 4, 13, 2, 0, 0, 7, 0, 90, 8),
    "Werewolf": (1, 8, 11, 9, 1, 2, 7, 1, 90, 32),
}
BY_HP = [
    (1, 4, 8), (5, 8, 16), (9, 12, 32), (13, 16, 64), (17, 20, 128), (21, 25, 250), (26, 30, 500),
    (31, 36, 1000), (37, 42, 2000), (43, 48, 3000), (49, 54, 4000), (55, 60, 5000),
    (61, 70, 10000), (71, 80, 15000), (81, 90, 20000), (91, 100, 25000), (101, 150, 50000),
    (151, 200, 75000),
]  # fmt: skip


def numbers(table, name):
    return tuple(getattr(table.play[name], key) for key in KEYS)


def test_the_bestiary_is_the_books():
    assert {monster.name for monster in printed_book("ace").monsters.values()} == set(PRINTED)


@pytest.mark.parametrize("name", PRINTED)
def test_each_creature(name):
    appearing, damage, *printed = PRINTED[name]
    table = hero(hp=50)
    assert len(after(table, f"foe some {name} --dice {appearing}").party.foes) == appearing
    if appearing > 1:
        table.refuses(f"foe some {name} --dice {appearing + 1}")
    table.do(f"foe {name}")
    assert numbers(table, name) == tuple(printed)
    assert least_to_hit(table, "Kael", name) == printed[0]
    assert least_to_hit(table, name, "Kael") == 10 - printed[3]
    table.refuses(f"attack {name} Kael --dice 20,{damage + 1}")
    assert lost(table.do(f"attack {name} Kael --dice 20,{damage},20"), "Kael") == damage


@pytest.mark.parametrize(("bab", "row"), list(enumerate(BY_HP)))
def test_each_row_of_the_hp_table(bab, row):
    for hp in (*row[:2], *[5000] * (row is BY_HP[-1])):
        beast = hero().do(f"foe Beast --hp {hp}")["Beast"]
        assert (beast["bab"], beast["luck"], beast["xp"]) == (bab, bab + 1, row[2])
        assert (beast["hp"], beast["ac"], beast["morale"]) == (hp, 10, 7)


def test_a_stat_block_wins_over_the_table():
    goblin = hero().do("foe goblin --hp 30")["Goblin"]
    assert (goblin["hp"], goblin["bab"], goblin["xp"]) == (30, 0, 8)


def test_creatures_have_no_hd():
    assert "--hp" in hero().refuses("foe goblin --hd 3")
    assert "--hp" in hero().refuses("foe Beast")


@pytest.mark.parametrize(
    ("dice", "damage"), [("7", 0), ("8,2,18", 2), ("8,2,17,7", 2), ("8,2,17,8,5", 7)]
)
def test_the_ant_stings_after_a_bite_and_a_failed_luck_roll(dice, damage):
    assert lost(hero().do("foe ant", f"attack ant Kael --dice {dice}"), "Kael") == damage


def test_the_rats_disease_comes_after_a_day_and_lasts_a_week():
    table = hero(level=3).do("foe rat")
    assert not after(table, "attack rat Kael --dice 15,1,16").effects("Kael")
    table.do("attack rat Kael --dice 15,1,15", "end", "wait 23 hours")
    assert (table["Kael"]["bab"], table["Kael"]["stats"]["STR"]) == (2, 10)
    table.do("wait 1 hour", "wait 167 hours")
    assert (table["Kael"]["bab"], set(table["Kael"]["stats"].values())) == (1, {9})
    assert table.do("wait 1 hour")["Kael"]["bab"] == 2


@pytest.mark.parametrize("delay", ["1 hour", "2 days"])
def test_cure_disease_works_before_or_after_the_shivers(delay):
    table = hero("Kael", "priest", 5).do("foe rat", "attack rat Kael --dice 15,1,1", "end")
    table.do(f"wait {delay}", "cast Kael cure disease --on Kael", "wait 1 day")
    assert table.effects("Kael") == {}


def test_a_werewolf_changes_in_two_rounds_and_keeps_its_wounds():
    table = hero().do("foe werewolf", "damage werewolf 3", "feature werewolf change")
    assert table.do("wait 1 round")["Werewolf"]["ac"] == 11
    table.do("wait 1 round")
    assert numbers(table, "Werewolf") == (14, 14, 1, 4, 9, 4, 180, 128)
    assert lost(table.do("attack werewolf Kael --dice 6,8"), "Kael") == 8
    assert table.do("damage werewolf 14", "end")["Kael"]["xp"] == 128


def test_a_werewolf_is_a_wolf_on_its_third_go():
    table = hero().do("foe werewolf", "fight", "turn werewolf", "feature werewolf change")
    assert table.do("next", "next")["Werewolf"]["ac"] == 11
    assert table.do("next", "next")["Werewolf"]["ac"] == 14
    assert table.party.fight.turn == "Werewolf"


def test_the_moon_is_not_mentioned_again_once_a_werewolf_starts_to_change():
    table = hero().do("foe werewolf", "fight --dice 1,6")
    assert any("moon" in line.text for line in table.lines)
    before = len(table.lines)
    table.do("feature werewolf change", "next", "next", "next", "next")
    assert not any("moon" in line.text for line in table.lines[before:])


def test_foes_whose_condition_ends_together_share_a_line_that_names_none_hidden():
    table = hero().do(
        "foe 4 goblin", "fight", "hide goblin 4", "condition goblins dazed --for 1round"
    )
    before = len(table.lines)
    ends = [line for line in table.do("end").lines[before:] if "Dazed ends" in line.text]
    assert [(line.text, bool(line.players)) for line in ends] == [
        ("Dazed ends for Goblin 1, Goblin 2 and Goblin 3", True),
        ("Dazed ends for Goblin 4", False),
    ]


def test_half_damage_to_a_skeleton_is_at_least_one_and_spells_do_it_all():
    table = hero().do("gain Kael sword", "equip Kael sword", "foe skeleton --hp 20")
    assert lost(table.do("attack Kael skeleton --dice 20,1"), "Skeleton") == 1
    table.do(new("Wren", "mage") + " --spell magic missile", "cast Wren missile --dice 4")
    assert lost(table, "Skeleton") == 6


def test_goblins_lose_one_ml_for_each_ally_down_to_two():
    table = hero().do("foe 8 goblin")
    seen = [table.do(f"damage goblin {n} 4")["Goblin 8"]["morale"] for n in range(1, 7)]
    assert seen == [5, 4, 3, 2, 2, 2]


def test_a_goblin_is_lone_only_with_no_ally_of_any_kind():
    table = hero().do("foe goblin")
    assert table["Goblin"]["morale"] == 2
    assert table.do("foe dire wolf")["Goblin"]["morale"] == 6


def test_a_fallen_goblin_does_not_count_against_its_own_ml():
    table = hero().do("foe 3 goblin", "damage Goblin 1 4")
    assert [table[f"Goblin {n}"]["morale"] for n in (1, 2)] == [6, 5]


def test_routing_a_group_that_has_fallen_says_so_of_them_all():
    table = hero().do("foe 3 goblin", "foe skeleton", "damage goblins 99")
    assert table.refuses("rout goblins") == "None of them is still standing."


def test_a_pasted_foe_says_when_it_counts_as_undead():
    assert "Counts as undead" in hero().do('foe --block "Husk: AC 12, HP 5, undead"').log
    assert "Counts as undead" not in hero().do('foe --block "Husk: AC 12, HP 5"').log


def test_a_luck_roll_that_cannot_reach_20_is_asked_for_in_plain_words():
    table = ace("foe goblin", "cast Aldith chant")
    table.do("cast Aldith command --on goblin", answers=["20"], real_dice=True)
    assert "cannot succeed" in repr(table.questions[0])
