import pytest

from rules.engine import circumstances
from rules.engine.circumstances import How
from rules.games.ace import checks, combat
from tests.meeting import ace
from tests.rules.games.ace.heroes import after, hero, least_to_hit, lost, new, offered, wielding
from tests.table import Table


def test_str_adds_to_hit_and_damage_for_missiles_too():
    for weapon in ("mace", "short bow"):
        table = wielding(weapon, level=4, STR=16, DEX=18)
        assert least_to_hit(table, "Kael", "Dummy") == 10 - 3 - 2
        assert lost(table.do("attack Kael Dummy --dice 5,3"), "Dummy") == 5


@pytest.mark.parametrize(("weapon", "need", "damage"), [("sling", 7, 3), ("javelin", 9, 4)])
def test_dex_to_missiles(weapon, need, damage):
    table = wielding(weapon, STR=13, DEX=18).do("house dex-to-missiles on")
    assert least_to_hit(table, "Kael", "Dummy") == need
    assert lost(table.do("attack Kael Dummy --dice 20,3"), "Dummy") == damage


def test_a_1_and_a_20_are_nothing_special():
    table = wielding("mace", level=10)
    assert least_to_hit(table, "Kael", "Dummy") == 1
    assert least_to_hit(table.do("set Dummy ac 30"), "Kael", "Dummy") is None


def test_bare_hands_deal_1d2():
    table = hero(STR=13).do("foe Dummy --hp 9")
    table.refuses("attack Kael Dummy --dice 20,3")
    assert lost(table.do("attack Kael Dummy --dice 20,2"), "Dummy") == 3


def swings_by_round(table):
    counts = []
    for _ in range(4):
        counts.append(table.play.game.swings(table.play, "Kael"))
        table.do("next", "next", "next")
    return counts


@pytest.mark.parametrize(
    ("level", "plain", "hasted"), [(5, [1, 1, 1, 1], [2, 2, 2, 2]), (6, [2, 1, 2, 1], [4, 2, 4, 2])]
)
def test_attacks_in_each_round(level, plain, hasted):
    table = hero(level=level).do(new("Wren", "mage", 5) + " --spell haste", "foe goblin", "fight")
    assert swings_by_round(after(table)) == plain
    assert swings_by_round(table.do("cast Wren haste --on Kael")) == hasted


def test_a_hasted_foe_strikes_twice():
    table = Table("ace").do(new("Kael", "mage", 5, hp=30) + " --spell haste", "foe goblin")
    table.do("cast Kael haste --on goblin", "attack goblin Kael --dice 20,3,20,4")
    assert lost(table, "Kael") == 7


@pytest.mark.parametrize(("con", "lowest"), [(3, -7), (10, -10), (14, -11), (18, -13)])
def test_cheating_death(con, lowest):
    table = hero(hp=5, CON=con)
    assert table.do("damage Kael 5")["Kael"]["status"] == "down"
    table.do(f"damage Kael {-lowest}", "wait 1 day")
    assert (table["Kael"]["hp"], table["Kael"]["status"]) == (lowest, "down")
    assert after(table, "damage Kael 1")["Kael"]["status"] == "dead"
    assert table.do(f"heal Kael {-lowest}")["Kael"]["status"] == "down"
    assert table.do("heal Kael 1")["Kael"]["status"] == "up"


def test_a_creature_dies_at_minus_10():
    table = hero().do("foe goblin", "damage goblin 13")
    assert (table["Goblin"]["hp"], table["Goblin"]["status"]) == (-9, "down")
    assert table.do("damage goblin 1")["Goblin"]["status"] == "dead"


@pytest.mark.parametrize(
    ("dice", "first"),
    [("3,3", "Kael"), ("2,4", "Goblin"), ("3,4,1,6", "Goblin"), ("3,4,6,1", "Kael")],
)
def test_each_side_adds_its_best_modifier_and_a_tie_rolls_again(dice, first):
    table = hero(DEX=3).do(new("Wren", DEX=16), "foe goblin", "foe ant", f"fight --dice {dice}")
    assert table.party.fight.turn == first


@pytest.mark.parametrize(("state", "first"), [("off", "Kael"), ("on", "Goblin")])
def test_initiative_each_round(state, first):
    table = hero().do(f"house initiative-each-round {state}", "foe goblin", "fight --dice 6,1")
    start = table.party.clock
    fight = table.do("next", "next --dice 1,6").party.fight
    assert (fight.round, fight.turn, table.party.clock - start) == (2, first, 10)


def test_morale_is_offered_at_the_first_foe_down_and_at_half():
    table, offers = hero().do("foe 6 rat", "morale --dice 2"), []
    for n in range(1, 7):
        if "morale" in offered(table.do(f"damage rat {n} 2")):
            offers.append(n)
            assert offered(table.do("morale --dice 2")) == []
    assert offers == [1, 3]


def test_a_roll_above_ml_routs_that_kind():
    table = hero().do("foe 2 rat", "foe dire wolf", "foe skeleton", "morale --dice 8,9,12")
    assert [foe.status for foe in table.party.foes] == ["down", "down", "up", "up"]
    assert table.do("end")["Kael"]["xp"] == 16


def test_a_foe_with_its_own_ml_rolls_apart():
    table = hero().do("foe 2 rat", "set rat 2 ML 11", "morale --dice 11,11")
    assert [foe.status for foe in table.party.foes] == ["down", "up"]


MOODS = dict.fromkeys((2, 3), "Enemy") | dict.fromkeys((4, 5), "Wary")
MOODS |= dict.fromkeys((6, 7, 8), "Uncertain") | dict.fromkeys((9, 10), "Curious")
MOODS |= dict.fromkeys((11, 12), "Friend")


@pytest.mark.parametrize(("roll", "mood"), MOODS.items())
def test_each_reaction(roll, mood):
    table = hero().do("foe goblin", f"reaction --dice {roll}")
    assert mood in table.log[0]
    assert offered(table) == ["reaction"] * (mood not in ("Enemy", "Friend"))


@pytest.mark.parametrize(
    ("charisma", "rolls", "results"),
    [
        (10, (4, 7), ["4: Wary", "3: Enemy"]),
        (10, (9, 12), ["9: Curious", "12: Friend"]),
        (10, (9, 3, 7), ["9: Curious", "7: Uncertain", "7: Uncertain; they withdraw"]),
        (16, (2, 8, 9), ["4: Wary", "6: Uncertain", "11: Friend"]),
        (3, (2,), ["2: Enemy"]),
    ],
)
def test_the_reaction_sequence(charisma, rolls, results):
    table = hero(CHA=charisma)
    at_once = after(table, f"reaction Kael --dice {','.join(map(str, rolls))}").log
    start = table.do("foe goblin").party.clock
    one_by_one = [table.do(f"reaction Kael --dice {roll}").log[0] for roll in rolls]
    assert at_once == one_by_one
    assert [
        line.partition("= ")[2].removesuffix("; roll again next round") for line in at_once
    ] == results
    assert (offered(table), table.party.clock - start) == ([], 10 * (len(rolls) - 1))


def test_xp_for_the_beaten_is_shared_by_the_living():
    table = hero().do(new("Wren"), new("Osk"), new("Ulla"), "damage Osk 12", "damage Ulla 40")
    table.do("foe hill giant", "foe goblin", "foe ant", "damage hill 24", "damage goblin 30", "end")
    assert [table[name]["xp"] for name in ("Kael", "Wren", "Osk", "Ulla")] == [72, 72, 72, 0]


def test_the_referee_says_whether_sleeping_foes_are_beaten():
    table = Table("ace").do(new("Kael", "mage") + " --spell sleep", "foe goblin")
    table.do("cast Kael sleep --dice 4,1")
    assert after(table, "end")["Kael"]["xp"] == 0
    assert table.do("end", answers=["Yes"])["Kael"]["xp"] == 8


def test_sleep_heals_1d3_and_restores_slots_once_a_day():
    table = hero("Kael", "priest", hp=20).do("wait 17 hours", "damage Kael 10", "cast Kael light")

    def state():
        return table["Kael"]["hp"], table["Kael"]["slots"]

    table.do("rest")
    assert state() == (10, [0])
    table.refuses("sleep --dice 4")
    table.do("sleep --dice 3")
    assert state() == (13, [1])
    table.do("cast Kael light", "sleep --dice 3")
    assert state() == (13, [0])
    table.do("sleep --dice 2")
    assert state() == (15, [1])


@pytest.mark.parametrize(
    ("line", "instead"),
    [
        ("banish Kael goblin", "cast"),
        ("contest Kael Kael STR", "test"),
        ("drain Kael", "set"),
        ("recover Kael", "heal"),
        ("memorise Kael sleep", "cast"),
        ("manoeuvre Kael", "attack"),
        ("swarm goblin", "foe"),
        ("foe 50 goblin --swarm", "foe"),
        ("split goblin", "foe"),
        *((f"attack Kael goblin --{how}", "--bonus") for how in ("adv", "dis", "behind", "close")),
        ("attack goblin Kael --sunder", "--bonus"),
        *((f"test Kael luck --{how}", "--bonus") for how in ("adv", "hd 3", "background")),
    ],
)
def test_what_the_game_lacks_names_what_to_use(line, instead):
    refusal = hero().do("foe goblin").refuses(line)
    assert "Adventure Combat Engine has no" in refusal
    assert f"Use {instead}" in refusal


@pytest.mark.parametrize("foe", ["dire wolf", "ant", "Titan --hp 200"])
@pytest.mark.parametrize(("level", "score"), [(1, 3), (4, 13), (10, 18)])
def test_matchups_are_the_share_of_d20s_that_land(foe, level, score):
    table = wielding(
        "war hammer", "Kael", "warrior/priest", level, "dwarf", 99, STR=score, DEX=score
    )
    table.do(f"foe {foe}", "cast Kael protection from evil --on Kael", "cast Kael chant --yes")
    play = table.play
    name = play.foe_names[-1]
    matchup = play.game.matchup(play, "Kael", name)
    for pair, shown in (
        (("Kael", name), str(matchup.hits)),
        ((name, "Kael"), str(matchup.defence)),
    ):
        line = "attack " + " ".join(pair)
        hits = sum(after(table, f"{line} --dice {n}").data["success"] for n in range(1, 21))
        assert combat.to_hit(play, *pair).chance == hits / 20
        assert shown.endswith(f"{21 - hits}+ {5 * hits}%" if hits else "never")


@pytest.mark.parametrize(
    ("what", "bonus", "passes"),
    [("LUCK", 0, 1 + 5 + 2 + 1), ("LUCK", -20, 0), ("Stealth", 0, 14 + 10), ("Climb", 50, 99)],
)
def test_the_odds_of_a_test_are_the_share_of_rolls_that_pass(what, bonus, passes):
    table = hero("Kael", "rogue", 2, "halfling", WIS=16)
    check = checks.check_for(table.play, "Kael", circumstances.Test(what), How(bonus=bonus))
    lines = (f"test Kael {what} --bonus {bonus} --dice {n}" for n in range(1, check.sides + 1))
    assert sum(table.do(line).data["success"] for line in lines) == passes
    assert check.chance == passes / check.sides


def passes(table, line, *rolls):
    return [after(table, f"{line} --dice {roll}").data["success"] for roll in rolls]


@pytest.mark.parametrize(
    ("line", "passing", "failing"),
    [
        ("attack Kael Dummy --bonus 3", 7, 6),
        ("attack Kael --ac 10 --bonus 3", 7, 6),
        ("test Kael luck --bonus 3", 13, 12),
        ("test Kael stealth --bonus 10", 17, 18),
        ("test Kael stealth --bonus -10", 1, 2),
        ("test Kael climb --bonus 20", 99, 100),
    ],
)
def test_a_called_bonus_moves_the_number_needed(line, passing, failing):
    table = hero(profession="rogue").do("foe Dummy --hp 999")
    assert passes(table, line, passing, failing) == [True, False]


@pytest.mark.parametrize(
    ("line", "way", "passing", "failing"),
    [
        ("attack Kael Dummy", "At +4", 6, 5),
        ("attack Kael Dummy", "At -2", 12, 11),
        ("test Kael luck", "At -1", 17, 16),
        ("test Kael stealth", "At +10", 17, 18),
    ],
)
def test_a_bonus_can_be_picked_from_a_list(line, way, passing, failing):
    table = hero(profession="rogue").do("foe Dummy --hp 999")
    for roll in (passing, failing):
        picked = after(table).do(f"{line} --how --dice {roll}", answers=[way])
        assert picked.data["success"] == (roll == passing)


def test_a_foes_sword_is_bladed_to_a_skeleton():
    table = hero().do("foe skeleton --ally", "foe goblin", "attack goblin skeleton --dice 20,6")
    assert lost(table, "Skeleton") == 3


@pytest.mark.parametrize(("hp", "left"), [(5, 0), (6, -4), (1, -4), (0, -10)])
def test_a_routine_stops_when_it_fells_its_target(hp, left):
    table = hero(hp=20).do("foe Bear: HP 30, AC 10, ATK 2 claws, DMG 1d6", f"set Kael hp {hp}")
    assert table.do("attack bear Kael --yes --dice 20,5,20,5")["Kael"]["hp"] == left


def test_a_side_with_nobody_able_adds_nothing_to_initiative():
    table = hero().do("foe dire wolf", "condition wolf asleep", "fight --dice 4,3,1,6")
    assert table.party.fight.turn == "Kael"


def test_foes_who_are_counted_as_beaten_add_to_the_fallen():
    table = hero().do("foe goblin", "foe giant ant", "damage goblin 9", "condition ant asleep")
    assert table.do("end", answers=["Yes"])["Kael"]["xp"] == 8 + 32


def test_a_level_takes_its_xp_to_the_last_point():
    table = hero().do("xp Kael 1999")
    assert "takes 2000" in table.refuses("level Kael")
    assert table.do("xp Kael 1", "level Kael")["Kael"]["level"] == 2


def test_an_attack_on_an_unlisted_foe_deals_at_least_1_and_has_no_advantage():
    table = hero(STR=3)
    assert table.do("attack Kael --ac 10 --dice 20,1").data["damage"] == 1
    assert "no Advantage" in table.refuses("attack Kael --ac 10 --adv")


def test_a_matchup_gives_the_swings_and_the_immunity():
    play = wielding("sword", level=6).do("foe skeleton").play
    matchup = play.game.matchup(play, "Kael", "Skeleton")
    assert (matchup.swings, matchup.immunity) == (2, "half")


def test_an_unlisted_foe_is_unarmoured_and_has_no_bab_until_its_ac_is_called():
    table = hero(level=6, DEX=13)
    for needs in (5, 12):
        play = table.play
        matchup = play.game.unlisted_matchup(play, "Kael")
        assert (matchup[0].low, matchup[1].low) == (needs, 11)
        assert (matchup.swings, matchup.foe_rolls) == (2, True)
        table.do("attack Kael --ac 17")


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("test Kael luck --dice 18", "passes"),
        ("test Kael luck --dice 17", "fails"),
        ("attack Kael goblin --dice 14", "hits"),
        ("attack Kael goblin --dice 13", "misses"),
    ],
)
def test_the_log_gives_the_outcome_that_the_die_did(line, verdict):
    assert hero().do("foe goblin", line).log[0].endswith(f" {verdict}")


def test_a_settled_reaction_leaves_nothing_over_for_the_next():
    table = hero().do("foe goblin", "reaction --dice 7", "reaction --dice 7", "reaction --dice 9")
    assert "they withdraw" in table.log[-1]
    assert "= 8: Uncertain; roll again" in table.do("reaction --dice 8").log[-1]


def test_the_odds_shown_are_those_of_the_die():
    play = wielding("dagger", "Kael", "rogue", 10).do("set Dummy ac 5").play
    assert play.game.matchup(play, "Kael", "Dummy").hits[:3] == (1, None, 1)
    assert play.game.odds_of_test(play, "Kael", circumstances.Test("Stealth"))[:3] == (1, 70, 0.7)


def test_luck_against_a_danger_is_offered_and_rolled_with_its_bonus():
    table = ace("cast Aldith resist cold --on Durn")
    tests = {option.label: option for option in checks.options(table.play, "Durn")}
    assert (tests["LUCK"].detail, tests["LUCK against cold"].detail) == ("18+ 15%", "15+ 30%")
    for what in ("LUCK against cold", "LUCK --against cold"):
        assert table.do(f"test Durn {what} --dice 15").data["success"]


def test_a_hit_deals_1_however_weak_the_arm():
    assert lost(wielding("dagger", STR=3).do("attack Kael Dummy --dice 20,1"), "Dummy") == 1


def test_a_summary_counts_the_foes_hits_and_not_their_misses():
    summary = ace("foe 3 goblin", "attack goblins Durn --dice 20,2,1,20,3").data["summary"]
    assert (summary["blows"], summary["hits"]) == (3, 2)


def test_the_ways_to_attack_do_what_they_say():
    table = wielding("mace").do("gain Kael dagger", "equip Kael dagger --off-hand", "foe skeleton")

    def ways(target):
        play = table.play
        return {o.label: o.value for o in play.game.ways_to_attack(play, "Kael", target)}

    plain = {"As it stands": How(), "With the Dagger": How(off_hand=True)}
    plain |= {f"At {bonus:+}": How(bonus=bonus) for bonus in (1, 2, 4, -1, -2, -4)}
    assert ways("Dummy") == plain
    assert ways("Skeleton") == plain | {"Ignoring its immunity": How(overrule=True)}


def test_a_shot_at_someone_unlisted_spends_a_missile():
    table = wielding("short bow").do("item Kael arrows count 9", "attack Kael --ac 12 --dice 1")
    assert [item["count"] for name, item in table.items("Kael").items() if "Arrow" in name] == [8]


def test_a_foe_worth_no_xp_gives_none_and_xp_stops_at_0():
    table = hero().do("foe 2 goblin", "set goblin 1 xp 0", "set goblin 2 xp 0", "damage goblins 9")
    assert table["Goblin 1"]["xp"] == 0
    assert table.do("remove goblin 1", "end")["Kael"]["xp"] == 0
    assert table.do("xp Kael -5")["Kael"]["xp"] == 0


def test_a_foes_numbers_include_its_morale():
    assert "AC 14 ML 7" in hero().do("foe hill giant").log[0]


def test_a_fight_that_nobody_survives_ends_with_no_xp():
    table = hero().do("foe goblin", "damage goblin 9", "set Kael status dead", "end")
    assert table["Kael"]["xp"] == 0


def test_xp_for_gold_is_one_a_gold_piece():
    assert hero().do("house xp-for-gold on", "earn Kael 1000")["Kael"]["xp"] == 1000


def test_foes_who_can_still_fight_are_worth_no_xp_and_nobody_is_asked():
    assert ace("foe dire wolf", "fight").do("end", answers=[])["Durn"]["xp"] == 0


def test_a_fallen_ally_is_worth_no_xp():
    t = ace("foe goblin", "foe dire wolf --ally", "damage wolf 17", "remove wolf --yes", "end")
    assert t["Durn"]["xp"] == 0


def test_a_level_is_announced_to_those_who_have_earned_it():
    assert ace("xp Durn 1999").log == ["Durn earns 1999 XP: 1999"]
    assert ace("xp Durn 2000").log[-1] == "Durn can level up"


def test_the_end_of_a_fight_says_what_each_kind_was_worth():
    t = ace("foe 2 goblin", "foe dire wolf", "rout goblins", "rout wolf", "end")
    assert "XP for 2 x Goblin at 8 and Dire Wolf 128" in t.log


def test_talk_takes_a_round_before_a_fight_and_no_more_time_within_one():
    t = ace("foe goblin", "reaction --dice 7")
    began = t.party.clock
    assert t.do("reaction --dice 7").party.clock == began + 10
    assert t.do("fight", "reaction --dice 7").party.clock == began + 10


def test_an_archer_is_told_of_the_last_three_arrows():
    t = ace(
        "gain Durn short bow", "equip Durn bow", "gain Durn arrows --count 5", "foe Dummy --hp 99"
    )
    assert "left" not in t.do("attack Durn Dummy --dice 1").log[-1]
    assert t.do("attack Durn Dummy --dice 1").log[-1] == "Durn has 3 Arrows left"


def test_a_quick_ally_adds_to_the_partys_initiative():
    t = ace("foe goblin --ally", "set goblin initiative 3", "foe Ox --hp 9", "fight --dice 2,4")
    assert "the party is first" in t.log[0]


def test_a_level_is_offered_only_to_the_living_and_out_of_a_fight():
    t = ace("xp Durn 5000")
    assert offered(t) == ["level"]
    assert offered(t.do("foe goblin")) == []
    assert offered(t.do("end", "condition Durn dead")) == []


def test_morale_is_not_offered_once_no_foe_is_left_to_run():
    assert offered(ace("foe goblin", "fight", "damage goblin 99")) == []


def test_a_second_reaction_is_not_offered_after_initiative():
    t = ace("foe Ox --hp 9", "reaction --dice 7")
    assert offered(t) == ["reaction"]
    assert offered(t.do("fight")) == []
