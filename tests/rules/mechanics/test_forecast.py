from collections import Counter
from functools import cache
from random import Random

import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.mechanics.combat.attrition import Pace, estimate
from rules.mechanics.combat.forecast import MOST_ROUNDS, Forecast
from rules.views import forecast_report
from tests.green_hack import new
from tests.meeting import ace
from tests.random_play import CHANGES, LONG, adventure, play_of, steps
from tests.table import Table

HERO = "new Hero --class warrior --stats 10,10,10,10,10,10 --hp 9 --bare"


def forecast(party, fights, seed=1):
    tally = Forecast(play_of(party).game, party, Random(seed).random)
    for _ in tally.run(fights):
        pass
    return tally


def blow(sides, **ways):
    """The chance of each damage, from how many faces of the d20 deal it `once` or `twice`."""
    chances = Counter()
    for face in range(1, sides + 1):
        chances[face] += ways.get("once", 0) / 20 / sides
        chances[2 * face] += ways.get("twice", 0) / 20 / sides
    return chances


def duel(ours, theirs, our_hp, their_hp, first):
    """The exact chance of winning, where `first` is the chance of winning the initiative."""
    we_miss, they_miss = 1 - sum(ours.values()), 1 - sum(theirs.values())

    def we_hit(a, b):
        return sum(p * (1 if n >= b else their_go(a, b - n)) for n, p in ours.items())

    def they_hit(a, b):
        return sum(p * (0 if n >= a else our_go(a - n, b)) for n, p in theirs.items())

    @cache
    def our_go(a, b):
        return (we_hit(a, b) + we_miss * they_hit(a, b)) / (1 - we_miss * they_miss)

    @cache
    def their_go(a, b):
        return they_hit(a, b) + they_miss * our_go(a, b)

    return first * our_go(our_hp, their_hp) + (1 - first) * their_go(our_hp, their_hp)


def assert_close(tally, exact):
    error = (exact * (1 - exact) / tally.fights) ** 0.5
    assert tally.win == pytest.approx(exact, abs=4 * error)
    assert tally.margin == pytest.approx(1.96 * error, rel=0.1)
    assert forecast_report.as_json(tally)["down"] == {"Hero": pytest.approx(1 - tally.win)}


@pytest.mark.parametrize(("initiative", "first"), [((), 0.5), (["fight --dice 20"], 0)])
def test_a_green_hack_duel_matches_its_exact_odds(initiative, first):
    table = Table().do(HERO, "foe Brute --hd 2 --hp 8", *initiative)
    # MEL 13 against HD 2 hits on 2-12, and doubles d8 on 13. AC 7 holds on 2-7; a 20 doubles d6.
    exact = duel(blow(8, once=11, twice=1), blow(6, once=13, twice=1), 9, 8, first)
    assert_close(forecast(table.party, 4000 * LONG), exact)


def test_an_ace_duel_matches_its_exact_odds():
    armed = ("gain Hero sword", "equip Hero sword", "foe Brute --hp 8", "set Brute ac 13")
    table = Table("ace").do(f"{HERO} --race human", *armed)
    # BAB +0 reaches AC 13 on 13-20, for d8. An 8 HP creature's +1 reaches AC 10 on 9-20, for d6.
    exact = duel(blow(8, once=8), blow(6, once=12), 9, 8, 0.5)
    assert_close(forecast(table.party, 4000 * LONG), exact)


def test_the_length_of_a_duel_that_any_blow_ends():
    tally = forecast(Table().do(HERO, "set Hero hp 1", "foe Brute --hd 2 --hp 1").party, 3000)
    both_miss = 8 / 20 * 6 / 20
    assert forecast_report.as_json(tally)["rounds"][1] == pytest.approx(1 - both_miss, abs=0.025)
    assert forecast_report.as_json(tally)["rounds"][2] == pytest.approx(
        both_miss * (1 - both_miss), abs=0.025
    )


def test_a_fight_that_cannot_end_is_no_win():
    table = Table("ace").do(HERO, "foe Wall --hp 5", "set Wall ac 99", "set Wall bab -99")
    tally = forecast(table.party, 3)
    assert (tally.win, tally.rounds, tally.downs) == (0, {MOST_ROUNDS: 3}, {"Hero": 0})
    assert tally.margin > 0.5


@pytest.mark.parametrize("game", GAMES)
def test_it_changes_nothing_and_repeats_with_a_seed(game):
    table = Table(party=adventure(game))
    first = table.do("forecast --fights 50 --seed 3").report
    assert (table.party, table.log) == (adventure(game), [])
    assert table.do("forecast --fights 50 --seed 3").report == first
    assert first.data["fights"] == 50
    assert sum(first.data["rounds"].values()) == pytest.approx(1)


def test_a_horde_still_pauses_every_few_goes():
    party = Table().do(HERO, "set Hero hp 9999 --yes", "foe 400 goblin").party
    tally = Forecast(play_of(party).game, party, Random(1).random)
    pauses = sum(1 for _ in tally.run(1))
    assert pauses > 10 * max(tally.rounds)


@pytest.mark.parametrize("game", GAMES)
def test_any_encounter_can_be_forecast_or_is_refused_at_once(game):
    played, verbs = 0, [verb for verb in CHANGES if verb.name not in ("end", "set")]
    for seed in range(2 * LONG):
        for *_, play in list(steps(Random(seed), adventure(game), 100, False, verbs))[::10]:
            try:
                tally = Forecast(play.game, play.party, Random(seed).random)
            except Refused:
                continue
            list(tally.refine(2))
            played += tally.fights
            assert forecast_report.sections(tally)
    assert played


def test_it_needs_two_sides_and_has_a_limit():
    table = Table().do(HERO)
    assert "no fight" in table.refuses("forecast")
    assert "1,000,000" in table.do("foe ogre").refuses("forecast --fights 1000001")
    assert "each side" in table.do("damage Hero 9").refuses("forecast")


def encounter(*lines):
    table = Table("green-hack")
    for line in lines:
        table.do(line)
    return table.party


def refining(party, count=None):
    tally = Forecast(play_of(party).game, party, Random(1).random)
    return tally, tally.refine(count)


@pytest.mark.parametrize(("foes", "win"), [("200 goblin --hp 90", 0), ("200 goblin", 1)])
def test_a_huge_fight_has_an_estimate_before_it_has_been_played_once(foes, win):
    heroes = [f"new Hero{n} --class warrior --level 9 --hp 400 --seed {n}" for n in range(20)]
    tally, work = refining(encounter(*heroes, f"foe {foes} --seed 1"), 2)
    next(step for step in work if forecast_report.verdict(tally))
    first = forecast_report.as_json(tally)
    assert first["fights"] == 0 and "at a first guess" in forecast_report.verdict(tally)
    assert abs(first["win"] - win) <= first["margin"] < 0.5
    list(work)
    assert forecast_report.as_json(tally)["win"] == win and forecast_report.verdict(tally).endswith(
        "over 2 fights."
    )


def test_watching_changes_nothing_in_a_seeded_forecast():
    party = encounter(HERO, "foe 2 goblin --seed 1")
    tally, work = refining(party, 50)
    list(work)
    assert forecast_report.as_json(tally) == forecast_report.as_json(forecast(party, 50))


def test_with_no_count_it_refines_to_half_a_percent():
    tally, work = refining(encounter(HERO, "foe 4 goblin --seed 1"))
    list(work)
    assert tally.fights > 1_000 and 0.0049 < tally.margin <= 0.005


VETERAN = new("warrior", 13)  # two sure blows a go at HD 1-5, and none lands on him


def rounds(*lines):
    return set(forecast(encounter(*lines), 10).rounds)


@pytest.mark.parametrize(
    ("wins", "fights", "margin"), [(0, 10, 0.27754), (5, 10, 0.26341), (8, 10, 0.30984)]
)
def test_the_margin_is_the_further_end_of_wilsons_interval(wins, fights, margin):
    tally = forecast(encounter(HERO, "foe goblin"), 0)
    tally.wins, tally.fights = wins, fights
    assert tally.margin == pytest.approx(margin, abs=1e-5)


def test_one_fight_is_all_of_its_forecast():
    data = forecast_report.as_json(forecast(encounter(VETERAN, "foe goblin --hp 1"), 1))
    assert (data["win"], data["rounds"]) == (1, {1: 1})


def test_swings_already_made_in_this_go_are_not_made_again():
    begun = (new("thief", 12), "foe 2 goblin --hp 1", "fight --dice 1", "attack Pim goblin 1")
    assert rounds(*begun) == {2}


@pytest.mark.parametrize(
    ("condition", "win"),
    [
        ("petrified", 1),
        ("charmed", 1),
        ("charmed --for 10 minutes", 1),
        ("charmed --for 9 minutes", 0),
        ("Prone", 0),
    ],
)
def test_a_foe_is_beaten_when_stone_or_charmed_for_a_turn(condition, win):
    party = encounter(
        HERO, "foe goblin", "foe Titan --hd 20", "damage goblin 9", f"condition Titan {condition}"
    )
    assert forecast(party, 5).win == win


def test_a_foe_picks_its_victim_at_random():
    foe = ("foe Imp --hd 5 --hp 1", "set Imp damage 999")
    party = encounter(new("thief"), new("cleric"), VETERAN, *foe, "fight --dice 20,20,20")
    down = forecast_report.as_json(forecast(party, 300))["down"]
    # One blow, at one of three; AC 7 holds against HD 5 on 5-7.
    assert (down["Pim"], down["Odo"]) == pytest.approx((17 / 60, 17 / 60), abs=0.08)


def test_a_caster_keeps_concentrating_until_nobody_else_can_fight():
    table = ace(
        "bench Aldith", "bench Sael", "foe Wall --hp 1", "set Wall ac 1", "set Wall bab -99"
    )
    table.do("cast Nim complete illusion", "set Durn STR 3", "set Wall ac 18")
    assert forecast(table.party, 2).win == 0
    assert forecast(table.do("bench Durn").party, 2).win == 1


def test_the_chart_of_rounds_has_up_to_eight_rows_and_gathers_the_longest():
    tally = forecast(encounter(HERO, "foe goblin"), 0)

    def chart(lengths):
        tally.rounds, tally.fights, tally.downs = Counter(lengths), 100, {"Hero": 25}
        _, lengths, downs, _ = forecast_report.sections(tally)
        assert downs.rows[0].cells[:2] == ("Hero", "25%")
        return [row.cells[:2] for row in lengths.rows]

    assert chart({2: 1, 3: 49, 4: 50}) == [("2", "1%"), ("3", "49%"), ("4", "50%")]
    assert chart({3: 50, 4: 10, 11: 39, 13: 1}) == [
        ("3-4", "60%"),
        ("5-6", "0%"),
        ("7-8", "0%"),
        ("9-10", "0%"),
        ("11+", "40%"),
    ]


@pytest.mark.parametrize("charm", [[], ["foe Pet --hd 20 --hp 1", "condition Pet charmed"]])
def test_characters_attack_the_foe_with_fewest_hp_who_is_not_charmed(charm):
    # The Wisp deals death, but the veteran goes first, and one sure blow fells it.
    lump = ("foe Lump --hd 1 --hp 40", "set Lump damage 0")
    wisp = ("foe Wisp --hd 5 --hp 2", "set Wisp damage 999")
    party = encounter(VETERAN, new("thief"), *charm, *lump, *wisp, "fight --dice 1,20")
    assert forecast(party, 10).downs == {"Brann": 0, "Pim": 0}


def test_a_first_guess_grows_with_the_partys_pace_and_is_surer_of_a_rout():
    slow, even, fast = (estimate(Pace(pace, 30), Pace(0.1, 30), 100) for pace in (0.01, 0.1, 1))
    assert 0 < slow.win < 0.05 and 0.5 < even.win < 0.85 and 0.95 < fast.win <= 1
    assert even.margin > 0.5 > fast.margin


@pytest.mark.parametrize(("foes", "win"), [("goblin --hp 1", 1), ("9 ogre", 0)])
def test_a_first_guess_is_right_about_a_plain_case(foes, win):
    tally, work = refining(encounter(new("warrior", hp=30), f"foe {foes}"), 1)
    next(step for step in work if forecast_report.verdict(tally))
    assert (tally.fights, forecast_report.as_json(tally)["win"]) == (
        0,
        pytest.approx(win, abs=0.05),
    )


def test_characters_close_on_the_nearest_foe():
    party = encounter(
        new("thief"),
        "foe Elm --hd 1",
        "set Elm range distant",
        "foe Yew --hd 1",
        "set Yew range far-away",
    )
    tally, play = forecast(party, 0), play_of(party)
    assert not tally._in_reach(play, "Pim", ["Elm", "Yew"])
    assert [foe.range for foe in play.foes] == ["Distant", "Nearby"]


def test_allies_fight_on_when_the_last_character_is_down():
    t = Table().do(new("thief", hp=1), "foe dragon --ally", "foe 6 goblin")
    tally = forecast(t.party, 40)
    assert tally.downs["Pim"] > 0
    assert tally.win == 1
