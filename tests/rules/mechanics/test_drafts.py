import random

import pytest
from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.engine.game import Play
from rules.engine.registry import game_for
from rules.mechanics.characters.drafts import AGAIN, Draft, Drafting
from rules.model.party import Party
from rules.verbs import binding
from rules.verbs.call import Call
from rules.verbs.catalog import VERBS
from tests.green_hack import new, table

NEW = next(verb for verb in VERBS if verb.name == "new")


def walk(game, draft=None, **answers):
    party = Party("Test", game)
    return Drafting(game_for(party), party, draft or Draft(1, answers, {}))


def stages(drafting):
    return {stage.id: stage for stage in drafting.stages}


def answer(drafting, stage, text):
    return walk(drafting.party.game, drafting.draft.answering(stages(drafting)[stage], text))


def finished(drafting):
    common = {"yes": True, "dice": " ".join(map(str, drafting.dice))}
    call = Call(NEW, given=drafting.arguments | {"bare": True}, common=common)
    play = Play(drafting.game, drafting.party, call.port)
    binding.perform(play, call)
    return play.characters[0]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(15))
def test_any_walk_ends_in_just_the_character_shown(game, seed):
    chooser, drafting = random.Random(seed), walk(game, Draft(seed, {}, {}))
    for _ in range(12):
        stage = chooser.choice(drafting.stages)
        drafting = answer(drafting, stage.id, chooser.choice(stage.options).value)
    assert finished(drafting) == drafting.made()


@pytest.mark.parametrize("game", GAMES)
def test_there_is_a_card_for_each_class(game):
    stage = stages(walk(game))["class"]
    assert [card.title for card in stage.cards()] == [option.label for option in stage.options]


@pytest.mark.parametrize("game", GAMES)
def test_rolls_hold_still_until_they_are_rolled_again(game):
    first = walk(game)
    again = answer(first, "stats", AGAIN)
    assert stages(again)["stats"].answer != stages(first)["stats"].answer
    assert (again.spec.copper, again.spec.name) == (first.spec.copper, first.spec.name)
    assert replace(answer(first, "name", "Zed").made(), name=first.spec.name) == first.made()


@pytest.mark.parametrize("game", GAMES)
def test_an_existing_character_can_be_typed_in(game):
    typed = {
        "stats": "=15 9 12 7 11 13",
        "level": "4",
        "hp": "=23",
        "name": "Zed",
        "coins": "=12.5",
    }
    made = finished(walk(game, **typed))
    assert list(made.stats.values()) == [15, 9, 12, 7, 11, 13]
    assert (made.name, made.level, made.max_hp, made.copper) == ("Zed", 4, 23, 1250)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("stage", "text"),
    [
        ("stats", "1 2 3"),
        ("level", "0"),
        ("hp", "lots"),
        ("name", " "),
        ("coins", "-3"),
        ("class", "bard"),
    ],
)
def test_a_bad_answer_is_refused(game, stage, text):
    with pytest.raises(Refused):
        answer(walk(game), stage, text)


@pytest.mark.parametrize(
    ("game", "first", "spell", "second"),
    [
        ("green-hack", "conjurer", "sleep", "cleric"),
        ("ace", "mage", "mage-sleep", "mirager"),
    ],
)
def test_a_new_class_drops_the_spells_that_no_longer_fit(game, first, spell, second):
    drafting = answer(walk(game, **{"class": first}), "spells", spell)
    assert drafting.made().spells == (spell,)
    spells = answer(drafting, "class", second).made().spells
    assert spells
    assert spell not in spells


GREEN_SCORES = "14 10 12 9 9 11"
NINE_ROLLS = "2 12 3 11 10 9 8 7 4"  # with the 6: 18, 17, 16, 15, 14 and 13 are kept


def board(drafting, id):
    stage = stages(drafting)[id]
    found = stage.board(stage.answer)
    header = found.classes.header
    figures = {r.cells[0]: dict(zip(header, r.cells, strict=True)) for r in found.classes.rows}
    return found.tiles, figures


def swap(drafting, id, a, b):
    return answer(drafting, id, stages(drafting)[id].swap(a, b))


def test_the_green_hack_allows_one_swap_which_another_replaces_or_undoes():
    first = swap(walk("green-hack", stats=GREEN_SCORES), "stats", 0, 1)
    assert first.spec.stats == (10, 14, 12, 9, 9, 11)
    assert [tile.note for tile in board(first, "stats")[0][:3]] == ["was 14", "was 10", ""]
    assert swap(first, "stats", 2, 5).spec.stats == (14, 10, 11, 9, 9, 12)
    assert swap(first, "stats", 1, 0).spec.stats == (14, 10, 12, 9, 9, 11)


def test_the_green_hack_board_has_each_classs_best_armour():
    _, figures = board(walk("green-hack", stats="14 16 12 9 9 11"), "stats")
    best = {name: (row["MEL"], row["Best AC"]) for name, row in figures.items()}
    assert best == {
        "Warrior": ("15", "15"),
        "Thief": ("15", "11"),
        "Cleric": ("15", "13"),
        "Conjurer": ("15", "9"),
    }


@pytest.mark.parametrize(
    ("game", "rolls", "said"),
    [
        ("green-hack", GREEN_SCORES, "total 65, better than 58% of sets"),  # of 18d6
        ("ace", " ".join(["2"] * 9), "total 48, better than 0% of sets"),
        ("ace", " ".join(["8"] * 9), "total 84, better than 3"),
    ],
)
def test_rolls_are_compared_with_all_that_could_be_rolled(game, rolls, said):
    assert stages(walk(game))["stats"].reading(rolls).detail.startswith(said)


def test_ace_keeps_the_best_six_and_shows_what_a_race_makes_of_them():
    drafting = walk("ace", stats=NINE_ROLLS, race="dwarf", assign="13 14 15 16 17 18")
    tiles, figures = board(drafting, "stats")
    assert [tile.value for tile in tiles if tile.dropped] == [8, 9, 10]
    assert figures["Mage"]["Prime"] == "INT 18"
    assert [tile.value for tile in board(drafting, "assign")[0]] == [14, 13, 16, 16, 17, 17]
    assert swap(drafting, "assign", 0, 1).spec.stats == (15, 12, 16, 16, 17, 17)
    assert finished(drafting).race == "dwarf"


@pytest.mark.parametrize(("game", "suited"), [("green-hack", "conjurer"), ("ace", "mage")])
def test_what_is_offered_suits_the_scores_and_what_matters_must_be_chosen(game, suited):
    drafting = walk(game, stats="=9 9 9 17 9 9")
    assert stages(drafting)["class"].answer == suited
    required = [stage.id for stage in drafting.stages if stage.required]
    assert required == ["race"] * (game == "ace") + ["class", "name"]
    assert stages(drafting)["spells"].several
    assert not drafting.is_chosen("class")
    assert answer(drafting, "class", suited).is_chosen("class")


@pytest.mark.parametrize(("chosen", "held"), [({}, "Staff"), ({"weapon": "sword"}, "Sword")])
def test_the_free_weapon_is_the_classs_own_or_the_one_chosen(chosen, held):
    assert finished(walk("green-hack", **{"class": "conjurer"}, **chosen)).items[0].name == held


@pytest.mark.parametrize(("roll", "past"), [(1, "street"), (12, "crown")])
def test_a_d12_picks_the_background(roll, past):
    drafting = walk("green-hack", background=str(roll))
    assert past in drafting.spec.background
    assert any(
        o.aliases == (str(roll),) and past in o.label
        for o in stages(drafting)["background"].options
    )


@pytest.mark.parametrize(("coins", "copper"), [("11", 11_000), ("3 4 4", 11_000), ("=0", 0)])
def test_coins_are_ten_for_each_pip(coins, copper):
    assert finished(walk("green-hack", coins=coins)).copper == copper


@pytest.mark.parametrize(("typed", "hp"), [("23 hp", 23), ("=1", 1)])
def test_hp_can_be_typed_as_a_total(typed, hp):
    assert finished(walk("green-hack", hp=typed)).max_hp == hp


def test_rolling_again_keeps_the_other_answers_and_always_rolls_anew():
    drafting, seen = walk("green-hack", name="Zed", stats=GREEN_SCORES), {(14, 10, 12, 9, 9, 11)}
    for _ in range(4):
        drafting = answer(drafting, "stats", AGAIN)
        seen.add(drafting.spec.stats)
    assert (len(seen), drafting.spec.name) == (5, "Zed")


@pytest.mark.parametrize(("levels", "middle"), [((), 1), ((2, 5), 2), ((7, 2, 5), 5), ((3,), 3)])
def test_a_newcomer_is_offered_the_middle_level_of_the_living(levels, middle):
    living = (new("thief", level, name=f"Pim{level}") for level in levels)
    party = table(new("cleric", 9), "set Odo status dead", *living).party
    assert Drafting(game_for(party), party, Draft(1, {}, {})).spec.level == middle


def test_a_races_card_has_its_changes_gifts_and_limits():
    cards = {
        card.title: [row.cells[0] for row in card.rows]
        for card in stages(walk("ace"))["race"].cards()
    }
    assert cards["Dwarf"] == [
        "STR +1",
        "CON +1",
        "DEX -1",
        "CHA -1",
        "+1 to hit",
        "Detect 53%",
        "Warrior",
    ]
    assert cards["Human"] == ["+1 to any", "Any trade", "May pair"]
    assert cards["Halfling"][-4:] == ["Warrior", "Rogue", "May pair", "No big arms"]


def test_a_classs_card_has_what_it_starts_with():
    def notes(game, title):
        cards = stages(walk(game, stats="=10 10 10 10 10 10"))["class"].cards()
        return [r.cells[0] for c in cards for r in c.rows if c.title == title and r.tone == "note"]

    assert notes("green-hack", "Warrior") == ["Second Wind", "Manoeuvre", "Sunder", "Interpose"]
    assert notes("ace", "Mage") == ["No armour", "Spells"]
    assert notes("ace", "Rogue") == [
        "Some armour",
        "Stealth 7%",
        "Skill 25%",
        "Climb 86%",
        "Hear 12%",
    ]


@pytest.mark.parametrize(
    ("coins", "copper"), [("9 gp", 900), ("9 gold", 900), ("9 sp", 90), ("9 cp", 9)]
)
def test_coins_with_a_unit_are_a_sum_and_no_roll(coins, copper):
    assert walk("green-hack", coins=coins).spec.copper == copper


def test_a_typed_answer_joins_the_options():
    stage = stages(answer(walk("green-hack"), "name", "Quillon"))["name"]
    assert stage.options[0].value == "Quillon"
