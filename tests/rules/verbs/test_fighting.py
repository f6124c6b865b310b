"""The GM steers a fight: routs, morale, whose go it is, foes' spells and stray swings."""

import pytest
from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import Refused
from rules.mechanics.creatures import foes, order
from tests.green_hack import lost, new
from tests.meeting import ace, green, until_go_of
from tests.table import Table

both_games = pytest.mark.parametrize("party", [green, ace])
PARTY_FIRST = "fight --dice 1,1,1"


def statuses(t):
    return [foe.status for foe in t.party.foes]


@both_games
def test_a_foe_a_group_or_all_of_them_rout(party):
    t = party(
        "foe 3 goblin", "foe 2 skeleton" if party is ace else "foe 2 ogre", "fight", "hide goblin 2"
    )
    other = t.play.foe_names[3]
    assert statuses(t.do(f"rout {other}")) == ["up", "up", "up", "down", "up"]
    assert "already routed" in t.refuses(f"rout {other}")
    assert t.do("rout goblins").log == ["Goblin 1, Goblin 2 and Goblin 3 routed"]
    assert t.lines[-1].players == "Goblin 1 and Goblin 3 routed"
    assert statuses(t.do("rout all the foes")) == ["down"] * 5


def test_routed_foes_are_worth_their_xp():
    t = ace("foe 2 Bandit --hp 5 --custom", "set bandits xp 40")
    before = t["Durn"]["xp"]
    assert t.do("rout bandits", "end")["Durn"]["xp"] == before + 20


@pytest.mark.parametrize(("hd", "holds_on"), [(1, 7), (2, 7), (3, 8), (8, 10), (9, 11), (20, 11)])
def test_our_morale_for_the_game_that_has_none(hd, holds_on):
    t = green(f"foe 2 Bandit --hd {hd}")
    assert statuses(t.do(f"morale --dice {holds_on}")) == ["up", "up"]
    assert t.do(f"morale --dice {holds_on + 1}").data["routed"] == ["Bandit 1", "Bandit 2"]


def test_undead_hold_unless_the_gm_calls_a_morale():
    t = green("foe ghoul", "foe goblin")
    assert statuses(t.do("morale ghoul --dice 12")) == ["up", "up"]
    assert statuses(t.do("morale --ml 9 --dice 10,9")) == ["down", "up"]
    assert "2 to 12" in t.refuses("morale --ml 13")


def test_the_order_goes_on_from_whoever_is_given_the_go():
    t = green("foe 2 goblin", PARTY_FIRST)
    assert t.do("turn Ysolde").log == ["Ysolde's go"]
    assert t.do("next").party.fight.turn == "Goblin 1"
    fight = t.do("turn Odo").party.fight
    assert (fight.round, fight.turn, t.log) == (1, "Odo", ["Odo's go, again"])
    assert t.do("turn goblins").party.fight.turn == "Goblin 1"
    assert (t.do("turn goblin 2", "next").party.fight.round, t.log[-1]) == (2, "Brann's go")


@both_games
def test_a_go_can_be_given_before_initiative_but_not_to_the_fallen(party):
    t = party("foe 2 goblin", "damage goblin 1 9")
    assert "has no go" in t.refuses("turn goblin 1")
    assert t.do("turn goblin 2").party.fight.turn == "Goblin 2"


def test_a_duration_ends_on_a_go_that_is_passed_over_and_not_by_going_back():
    t = green("foe goblin", PARTY_FIRST, "turn Odo", "condition goblin prone for 1 round")
    t.do("turn goblin", "turn Brann", "turn goblin", "next")
    assert "Prone" in t.effects("Goblin")
    assert "Prone" not in t.do("turn Ysolde").effects("Goblin")


def test_what_starts_a_go_happens_once_a_round():
    t = green("foe ghoul", "attack ghoul Odo --dice 15,1,5,5", "fight --dice 1,1")
    assert any("Odo resists" in line for line in t.do("turn Odo --dice 20").log)
    for line in ("turn Brann", "turn Odo", "turn Ysolde", "next"):
        assert not any("resists" in text for text in t.do(line).log)


def test_a_foe_that_has_acted_does_not_again_after_the_go_is_turned_back():
    t = green("foe goblin", PARTY_FIRST, "turn goblin", "attack goblin Brann", "turn Ysolde")
    assert t.do("next", "onslaught").data["summary"]["blows"] == 0


def test_a_swing_left_over_or_one_too_many_is_pointed_out():
    t = Table().do(new("warrior", 3), "foe ogre --hp 500", "fight --dice 1")
    assert "Brann had 1 swing left" in t.do("attack Brann", "next").log
    assert "too many" in t.do("attack ogre Brann", "attack ogre Brann").log[-1]
    t.do("next")
    assert ["too many" in t.do("attack Brann").log[-1] for _ in range(3)] == [False, False, True]
    assert not any("left" in line for line in t.do("next").log)


def test_no_swing_is_left_over_with_nobody_to_hit():
    t = Table().do(new("warrior", 3), "foe goblin --hp 1", "fight --dice 1")
    assert not any("left" in line for line in t.do("attack Brann --dice 5,3", "next").log)


def test_a_foes_spell_has_its_hd_as_level_is_resisted_with_int_and_uses_its_go():
    t = green("foe Hag --hd 3", "fight --dice 20,20,20")
    t.do("cast hag fireball --on Brann --on Odo --dice 5,15,12")
    assert (lost(t, "Brann"), lost(t, "Odo")) == (0, 12)
    assert "Brann resists" in t.log[1]
    assert "INT" in t.log[1]
    assert any("3d6" in line for line in t.log)
    assert t.do("onslaught").data["summary"]["blows"] == 0


def test_a_charm_is_resisted_with_cha_and_a_foes_healing_by_nobody():
    t = green("foe 2 Hag --hd 3 --hp 20", "damage hag 2 10")
    assert "with CHA" in t.do("cast hag 1 charm --on Brann --dice 15").log[1]
    assert "Charm" in t.effects("Brann")
    assert lost(t.do("cast hag 1 cure light wounds --on hag 2 --dice 4"), "Hag 2") == 6


@both_games
@pytest.mark.parametrize(
    ("bond", "warning"),
    [
        ("condition hag silenced", "Silenced"),
        ("condition hag charmed", "would not attack"),
        ("condition hag asleep", "cannot act"),
        ("set hag range distant", "too far"),
    ],
)
def test_a_foes_spell_is_bound_as_anyones(party, bond, warning):
    t = party("foe Hag --hp 20 --custom" + " --hd 3" * (party is green), bond)
    spell = "fireball" if party is green else "magic missile"
    assert warning in t.refuses(f"cast hag {spell} --on {t.play.roster[0]}")


@both_games
def test_a_foe_can_cast_every_spell_and_the_fight_goes_on(party):
    start = party("foe 2 Hag --hp 30 --custom" + " --hd 6" * (party is green), "fight")
    until_go_of(start, "Hag 1")
    for spell in start.play.book.spells:
        for aim in ("", f"--on {start.play.roster[0]}", "--elsewhere"):
            t = Table(party=start.party)
            try:
                t.do(f"cast hag 1 {spell} {aim} --yes")
            except Refused as refusal:
                pytest.fail(f"{spell}: {refusal}")
            assert t.log[0].startswith("Hag 1 casts") or "Overruled" in t.log[0]
            t.do("next", "next", "end --yes", "wait 1 turn")


def test_a_foe_keeps_up_its_spell_while_the_others_attack():
    t = ace("foe Hag --hp 30 --custom")
    spell = next(s for s in t.play.book.spells.values() if s.duration == "concentration")
    t.do(f"cast hag {spell.id} --elsewhere", "turn hag")
    assert t.do("onslaught").log[0].startswith("Hag keeps up")


def line_up(t):
    return [*t.party.fight.before, "foes", *t.party.fight.after]


@pytest.mark.parametrize(
    ("dice", "line", "order"),
    [
        ("1,1,1", "order Ysolde", "Brann Ysolde Odo foes"),
        ("1,1,1", "order Odo", "Odo Brann Ysolde foes"),
        ("1,1,1", "order Brann --later", "Odo Brann Ysolde foes"),
        ("1,19,19", "order Odo --later", "Brann foes Ysolde Odo"),
    ],
)
def test_neighbours_in_a_band_change_places_and_the_go_stays_at_its_place(dice, line, order):
    t = green("foe ogre", f"fight --dice {dice}", line)
    assert (line_up(t), t.party.fight.turn) == (order.split(), order.split()[0])


def test_nobody_moves_out_of_a_band_or_past_one_whose_go_has_begun():
    t = green("foe ogre", PARTY_FIRST)
    assert "already first" in t.refuses("order Brann")
    assert "already last" in t.refuses("order Ysolde --later")
    assert "has begun" in t.do("attack Brann ogre --dice 19").refuses("order Odo")
    assert line_up(t.do("order Ysolde"))[1] == "Ysolde"
    assert "has begun" in t.do("next").refuses("order Ysolde")


@both_games
def test_initiative_is_rolled_once_a_fight(party):
    assert "has been rolled" in party("foe goblin", "fight").refuses("fight")


def test_the_fallen_and_the_benched_are_not_attacked_unwarned():
    t = green("foe 2 ogre", "damage Ogre 1 99", "bench Odo")
    assert "already" in t.refuses("attack Brann Ogre 1")
    assert "sitting out" in t.refuses("attack Ogre 2 Odo")


def test_a_fight_outlasts_the_last_one_standing_sitting_out():
    t = green("damage Odo 100", "damage Ysolde 100", "fight --dice 1", "bench Brann")
    assert t.party.fight.turn is None
    assert t.do("bench Brann", "turn Brann").party.fight.turn == "Brann"


def test_a_swarm_that_forms_on_a_members_go_has_that_go_and_its_timers():
    t = green("foe 5 goblin", PARTY_FIRST)
    until_go_of(t, "Goblin 2").do("condition Brann Soaked --for 1 round", "swarm goblins")
    assert (t.party.fight.turn, t.party.fight.acted_early) == ("Goblin Swarm", ())
    until_go_of(t.do("next"), "Goblin Swarm")
    assert "Soaked" in t.effects("Brann")
    assert "Soaked" not in t.do("next").effects("Brann")


def test_a_swarm_that_forms_on_anothers_go_has_its_own_to_come():
    fight = green(
        "foe 5 goblin", PARTY_FIRST, "attack Brann Goblin 1 --dice 19", "swarm goblins"
    ).party.fight
    assert (fight.turn, fight.acted_early) == ("Brann", ())


def test_a_kind_with_no_ml_does_not_spare_the_rest_their_roll():
    t = ace("foe goblin", "foe giant rat")
    goblin, rat = t.party.foes
    t.party = replace(
        t.party, fight=replace(t.party.fight, foes=(replace(goblin, morale=None), rat))
    )
    assert t.do("morale --dice 12").data["routed"] == ["Giant Rat"]


@pytest.mark.parametrize(
    "spell", ["magic missile", "disintegrate", "feeblemind", "slumber", "silence"]
)
def test_int_escapes_any_harmful_spell_of_a_foes(spell):
    t = green("foe ogre")
    before = t["Brann"]
    assert t.do(f"cast ogre {spell} --on Brann --dice 1")["Brann"] == before


def test_morale_names_the_routed_of_every_kind():
    t = ace("foe goblin", "foe giant rat", "morale --dice 12,12")
    assert t.data["routed"] == ["Goblin", "Giant Rat"]


def test_a_spell_shows_its_caster_and_those_whom_it_catches():
    assert green("foe ogre", "cast ogre magic missile --on Brann")["Ogre"]["seen"]
    assert green("foe ogre", "cast Ysolde fireball")["Ogre"]["seen"]
    assert not green("foe ogre", "cast ogre shield")["Ogre"]["seen"]


@pytest.mark.parametrize("hidden", [False, True])
def test_what_a_foe_summons_is_seen_only_if_the_foe_is(hidden):
    t = green("foe ogre", PARTY_FIRST, *["hide ogre"] * hidden, "cast ogre conjure elemental")
    assert t.party.foes[-1].seen != hidden


def test_a_foe_that_casts_again_loses_its_concentration():
    t = ace("foe goblin", "cast goblin conjure elemental", "cast goblin light")
    assert statuses(t) == ["up", "down"]


def test_the_order_is_rolled_afresh_when_the_gm_insists():
    t = green(
        "foe 2 ogre", "fight --dice 19,19,19", "attack ogre 2 Brann", "fight --yes --dice 19,1,19"
    )
    assert line_up(t) == ["Odo", "foes", "Brann", "Ysolde"]
    assert t.party.fight.acted_early == ()


def test_a_timer_outlasts_the_go_of_one_who_leaves():
    t = green(
        "foe ogre", PARTY_FIRST, "next", "condition Ysolde Soaked --for 1 round", "remove Odo"
    )
    assert "Soaked" in until_go_of(t, "Brann").effects("Ysolde")
    assert "Soaked" not in t.do("next").effects("Ysolde")


def test_skipping_passes_over_only_foes_who_cannot_act():
    t = green("foe 3 ogre", "condition ogre 1 asleep", PARTY_FIRST, "turn Ysolde")
    assert t.do("next --skip").party.fight.turn == "Ogre 2"


def test_the_best_speaker_makes_the_reaction_roll():
    t = ace("set Durn CHA 18", "foe goblin", "reaction --dice 8")
    assert "= 11: Friend" in t.log[-1]


def test_a_groups_attack_succeeds_if_any_of_it_lands():
    t = green("foe 2 goblin")
    assert t.do("attack goblins Odo --dice 19,1,5").data["success"]
    assert not t.do("attack goblins Odo --dice 5,5").data["success"]


def test_those_of_a_group_whose_go_has_passed_do_not_attack_with_it():
    t = until_go_of(green("foe 3 goblin", PARTY_FIRST), "Goblin 2")
    assert lost(t.do("attack goblins Odo --dice 19,1,19,1,19,1"), "Odo") == 2


@pytest.mark.parametrize("line", ["attack Brann ogre --hd 3", "attack ogre --elsewhere"])
def test_only_a_character_attacks_the_unlisted_and_then_names_nobody(line):
    assert "no TARGET" in green("foe ogre").refuses(line)


def test_a_foes_spell_on_its_allies_falls_on_the_foes():
    t = green("foe ogre", "foe goblin", "cast ogre bless")
    assert ("Bless" in t.effects("Goblin"), t.effects("Brann")) == (True, {})


def test_a_lone_foe_is_offered_its_special_and_uses_it():
    t = green("foe banshee").do("attack banshee --dice 19,7", answers=["Shriek", ["Brann"]])
    assert t.effects("Brann")


def test_a_group_stops_attacking_once_its_target_falls():
    t = green("foe 3 goblin", "set Odo hp 1", "attack goblins Odo --dice 19,1,19,1")
    assert t.data["damage"] == 1


def test_one_who_joins_a_fight_keeps_their_place_ahead_of_a_later_one():
    t = green("bench Brann", "bench Odo", "foe ogre", "fight --dice 1", "bench Odo")
    until_go_of(t, "Odo").do("bench Brann")
    assert t.do("next").party.fight.turn == "Brann"


def test_a_latecomer_goes_last_and_can_be_moved_up():
    t = green("bench Brann", "foe ogre", "fight --dice 1,20", "bench Brann")
    assert order.everyone(t.play) == ["Odo", "Ogre", "Ysolde", "Brann"]
    assert order.everyone(t.do("order Brann").play) == ["Odo", "Ogre", "Brann", "Ysolde"]


def test_nobody_moves_past_one_who_has_made_this_gos_test_to_recover():
    t = green("foe ghoul", "attack ghoul Brann --dice 15,1,5,5,20", "fight --dice 20,1")
    until_go_of(t.do("turn Ghoul --dice 20"), "Ghoul").do("next --dice 20")
    assert "has begun" in t.refuses("order Brann --later")


def test_a_foe_felled_as_its_go_begins_passes_it_on():
    t = ace("foe Ox --hp 5", "foe Elk --hp 5", "cast Nim killer nightmare --on Ox --dice 1")
    assert t.do("fight --dice 1,6,20").party.fight.turn == "Elk"


def test_a_rename_gives_no_second_go():
    t = green("foe ogre", "foe troll --hd 5", "fight --dice 20,20,20", "attack troll Brann")
    assert t.do("rename troll Grim").party.fight.acted_early == ("Grim",)
    t.do("turn Brann", "turn Ogre", "rename Brann Hild")
    assert "Hild" in t.party.fight.begun


def test_a_blow_from_the_other_side_out_of_turn_does_not_spend_the_go_to_come():
    t = green("foe ogre", "fight --dice 1,1,1", "attack ogre Brann")
    assert t.party.fight.acted_early == ()


def test_going_back_does_not_spare_a_later_go_its_test():
    t = green(
        "foe ghoul", "fight --dice 1,1,1", "next", "attack ghoul Ysolde --dice 15,1,5,5,20,20"
    )
    t.do("turn Brann", "next", "next --dice 1,1")
    assert t.effects("Ysolde") == {}


def test_a_summoned_creature_or_a_hireling_can_be_removed_and_leaves_the_rest():
    t = green("cast Ysolde animate dead --dice 2", "hire Wat", "remove Skeleton 1", "remove Wat")
    assert (t.play.followers) == ["Skeleton 2"]


def test_the_fallen_among_the_summoned_are_listed_until_the_fight_ends():
    t = green("cast Odo conjure elemental", "foe ogre", "damage Elemental 999", "cast Odo bless")
    assert t.play.followers == ["Elemental"]
    assert t.do("end").play.followers == []


def test_one_who_attacks_the_unlisted_is_bound_as_in_any_attack():
    t = ace("fight", "turn Nim", "cast Sael limited invisibility --on Nim")
    t.do("attack Nim --ac 10")
    assert (t.effects("Nim"), t.party.fight.swings) == ({}, 1)
    assert t.do("cast Nim complete illusion", "attack Nim").effects("Nim") == {}
    assert "Asleep" in t.do("condition Nim asleep").refuses("attack Nim")


def test_a_fight_holds_only_so_many_with_the_partys_followers(monkeypatch):
    monkeypatch.setattr(limits, "FOES", 3)
    t = green("hire Wat", "foe 2 goblin")
    assert "up to 3" in t.refuses("foe goblin")
    assert "up to 3" in t.refuses("foe 10 goblin --swarm")


def test_the_dead_stay_dead_and_unhealed_by_what_was_on_them():
    t = green("foe ogre", "cast Ysolde death spell --on ogre")
    assert (t["Ogre"]["status"], t["Ogre"]["hp"]) == ("dead", 0)


def test_a_raised_characters_days_dead_count_afresh():
    t = green("set Brann status dead", "wait 1 day", "cast Odo raise dead --on Brann")
    t.do("set Brann status dead", "wait 7 days", "cast Odo raise dead --on Brann")
    assert t["Brann"]["hp"] == 1


def test_a_foe_that_changes_shape_keeps_its_wounds_but_not_past_1_hp():
    play = ace("foe dire wolf", "damage wolf 16").play
    foes.transform(play, "Dire Wolf", play.book.monsters["goblin"])
    assert play["Dire Wolf"].hp == 1


def test_a_cure_takes_nothing_off_the_dead():
    t = green(
        "set Brann hp 9", "cast Ysolde power word --on Brann", "cast Ysolde dispel magic --on Brann"
    )
    assert "cannot be raised" in t.refuses("cast Odo raise dead --on Brann")


def test_a_foes_spell_on_itself_does_not_give_it_away():
    t = green("foe djinni", "feature djinni gaseous form")
    assert not t["Djinni"]["seen"]
    assert t.do("cast djinni cure light wounds --on Brann")["Djinni"]["seen"]


def test_one_of_a_group_who_has_acted_does_not_attack_again_with_it():
    t = green("foe 3 goblin", "fight --dice 20,20,20", "attack goblin 2 Odo --dice 5")
    assert t.do("attack goblins Odo --dice 5,5,5").data["summary"]["blows"] == 2


def test_skipped_sleepers_share_one_line_and_those_who_have_acted_get_none():
    t = green("foe 5 goblin", "fight --dice 20,20,20", "attack goblin 2 Odo --dice 5")
    t.do("condition goblin 3 asleep", "condition goblin 4 asleep", "next --skip")
    assert t.log == ["Goblin 3 and Goblin 4 cannot act: Asleep", "Goblin 5's go"]


def test_an_onslaught_does_not_announce_the_goes_of_sleepers():
    t = green("foe 4 goblin", "fight --dice 20,20,20")
    t.do("condition goblin 2 asleep", "condition goblin 3 asleep", "onslaught --dice 5,5")
    assert "Goblin 2 and Goblin 3 cannot act: Asleep" in t.log
    assert [line for line in t.log if line.endswith("'s go")] == ["Goblin 4's go", "Brann's go"]


def test_skipping_passes_over_a_foe_who_has_acted():
    t = green("foe 3 goblin", "fight --dice 20,20,20", "attack goblin 2 Odo --dice 5")
    assert t.do("next --skip").party.fight.turn == "Goblin 3"


@pytest.mark.parametrize("ml", [2, 12])
def test_any_morale_that_2d6_can_show_may_be_called(ml):
    t = ace("foe goblin", f"morale --ml {ml} --dice 7")
    assert t.data["routed"] == (["Goblin"] if ml == 2 else [])


def test_a_group_attacking_one_of_its_own_leaves_that_one_out():
    t = ace("foe 3 goblin --hp 50", "attack goblins goblin 2 --yes --dice 1,1,1")
    assert t.data["summary"]["blows"] == 2


def test_a_group_may_each_pick_at_random_and_succeeds_if_any_blow_lands():
    t = ace("foe 2 goblin")
    t.do("attack goblins --dice 20,3,1", answers=["Each picks at random"])
    assert (t.data["summary"]["hits"], t.data["success"]) == (1, True)


def test_a_group_stops_once_its_target_is_down():
    t = ace("foe 3 goblin", "set Durn hp 1", "attack goblins Durn --dice 20,3,20,3,20,3")
    assert t.data["summary"]["blows"] == 1


def test_a_group_that_attacks_twice_in_a_round_is_pointed_out():
    t = green("foe 2 goblin", "fight --dice 20,20,20", "attack goblins Brann --yes")
    assert not any("too many" in line for line in t.log)
    assert sum("too many" in line for line in t.do("attack goblins Brann --yes").log) == 2


def test_a_charmed_foe_is_offered_its_own_side_to_attack():
    t = green("foe goblin --hp 9", "foe ogre", "condition ogre charmed")
    t.do("attack ogre --yes --dice 10,1")
    assert "Goblin" in t.log[0] + t.log[1]


def test_skipping_stops_at_a_character_who_cannot_act():
    t = green("foe goblin", PARTY_FIRST, "condition Odo paralysed --for 1 hour")
    assert t.do("next --skip").party.fight.turn == "Odo"


def test_whoever_is_removed_leaves_the_order_and_the_party():
    t = green("store Mule", "foe goblin --ally", "foe ogre", "fight --dice 1,20,1")
    party = t.do("remove Mule", "remove goblin", "remove Odo", "remove Ysolde").party
    assert (party.stores, party.summoned) == ((), ())
    assert {*party.fight.before, *party.fight.after} == {"Brann"}


def test_there_is_no_fight_with_nobody_standing():
    assert "Nobody is standing" in green("damage party 100").refuses("fight")


def test_nobody_attacks_themselves():
    assert "cannot attack themselves" in green("foe ogre").refuses("attack Brann Brann")


def test_an_unlisted_foe_can_be_attacked_beside_listed_ones():
    t = ace("foe goblin --hp 9", "attack Durn --ac 12 --dice 20,1")
    assert (t.data["success"], lost(t, "Goblin")) == (True, 0)


def test_the_one_who_is_named_speaks_for_the_party():
    t = ace("set Sael CHA 18", "foe Ox --hp 9", "reaction Durn --dice 7")
    assert "[7] = 7" in t.log[0]


def test_initiative_rolled_again_puts_each_band_in_party_order():
    t = green("foe goblin", "fight --dice 20,20,1", "fight --yes --dice 20,20,20")
    assert t.party.fight.after == ("Brann", "Odo", "Ysolde")
