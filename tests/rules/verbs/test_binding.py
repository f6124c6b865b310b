"""From a typed line to a verb's arguments: dividing the words, and saying what is wrong."""

import pytest

from rules.base.errors import Misused, Refused
from rules.verbs.call import read_line
from rules.verbs.catalog import VERBS
from rules.verbs.completion import complete
from tests.green_hack import lost
from tests.meeting import green
from tests.random_play import attempt
from tests.table import Table


@pytest.fixture(scope="module")
def party():
    lines = [f"new {name} --class warrior --hp 9 --gold 99 --bare" for name in ("Brann", "Sir Kay")]
    return Table().do(*lines, "foe 3 goblin --hp 4", "foe Cave Troll --hd 6 --hp 30").party


def said(party, line, **context):
    try:
        return "\n".join(x.text for x in attempt(party, read_line(line, VERBS, **context)).lines)
    except Refused as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("damage goblin 2 3", "Goblin 2 takes 3"),
        ("damage cave 2d6 + 1 --dice 5", "Cave Troll takes 6"),
        ("give sir kay brann 3gp 5sp", "Sir Kay gives Brann 3.5 gp"),
        ("damage “sir kay” 1 —dry-run", "Sir Kay takes 1"),
        ("damage goblin 2", "AMOUNT is missing"),
        ("condition cave troll", "NAME is missing"),
        ("attack cave troll", "Cave Troll can attack Brann or Sir Kay"),
        ("damage goblin 7 5", 'No character or foe matches "goblin 7"'),
        ("damage old troll 2d6 + 1", 'matches "old troll". Did you mean Cave Troll?'),
        ("damage gob 5", '"gob" could be Goblin 1, Goblin 2 or Goblin 3.'),
        ("attack cave troll brnn", 'matches "brnn". Did you mean Brann?'),
        ("buy sir kay chian mail", 'matches "chian mail". Did you mean Chain Mail?'),
        ("give brann rope", "Use: give WHO TO GIFT"),
        ("forecast 500", "takes no words after it. Try: forecast --fights"),
        ("new --hp x", '--hp: "x" is not a whole number'),
        ("rest --seed x", '--seed: "x" is not a whole number'),
        ("rest --yes=no", "--yes takes no value"),
        ("rest --yse", "Did you mean --yes?"),
        ("test brann str --d", "--d could be --dis, --dice or --dry-run."),
    ],
)
def test_the_likeliest_division_wins(party, line, message):
    assert message in said(party, line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-2", "Brann takes 2"),
        ("damage 2", "Brann takes 2"),
        ("damage 2 1", "Goblin 2 takes 1"),
        ("damage kay 2", "Sir Kay takes 2"),
        ("buy chain mail", "Brann buys Chain Mail"),
        ("buy chian mail", "Did you mean Chain Mail?"),
        ("damage brnn 2", "Did you mean Brann?"),
        ("bench zzz", 'No character matches "zzz"'),
    ],
)
def test_whoever_is_selected_is_meant_when_nobody_is_named(party, line, message):
    assert message in said(party, line, selected="Brann")


def test_an_empty_party_says_how_to_fill_it():
    assert "`new` makes a character" in Table().refuses("damage Brann 3")


def test_someone_called_party_can_be_told_from_the_party():
    table = Table().do("new Party --gold 0 --bare", "new Odo --gold 0 --bare")
    table.do("earn party 1", "earn the party 4", "set party notes Mine")
    assert (table["Party"]["copper"], table["Odo"]["copper"]) == (300, 200)
    assert (table["Party"]["notes"], table.party.notes) == ("Mine", "")


def test_choosing_the_circumstances_keeps_those_already_given(party):
    assert "Advantage" in said(party, "attack brann troll --how --adv")


def test_an_empty_line_gives_an_example():
    with pytest.raises(Misused, match="such as"):
        read_line(" : ", VERBS)


@pytest.mark.parametrize(
    ("line", "replaced", "labels"),
    [
        ("dam", 1, ["damage"]),
        ("damage si", 1, ["Sir Kay"]),
        ("damage cave t", 2, ["Cave Troll"]),
        ("buy sir kay chain", 1, ["Chain Mail"]),
        ("test brann --ad", 1, ["--adv"]),
        ("new --class conj", 1, ["Conjurer"]),
        ("zzz ", 1, []),
    ],
)
def test_completion(party, line, replaced, labels):
    count, options = complete(Table(party=party).play, VERBS, line.split(" "))
    assert (count, [option.label for option in options]) == (replaced, labels)


@pytest.mark.parametrize(
    ("line", "replaced", "labels"),
    [
        ("attack brann --hd 2 --interpose sir k", 2, ["Sir Kay"]),
        ("attack brann --adv si", 1, []),
        ("test brann --adv --di", 1, ["--dice", "--dis"]),
    ],
)
def test_completion_after_an_option(party, line, replaced, labels):
    count, options = complete(Table(party=party).play, VERBS, line.split(" "))
    assert (count, sorted(option.label for option in options)) == (replaced, labels)


def test_an_amount_may_be_0_but_not_less():
    assert lost(green("damage Brann 0"), "Brann") == 0
    assert "out of range" in green().refuses("damage Brann -5")


def test_a_danger_is_not_taken_for_part_of_a_foes_name():
    t = green("foe Spitfire --hd 9", "test Brann DEX --against fire --dice 5")
    assert t.data["success"]
    assert "Spitfire" not in t.log[0]


def test_the_start_of_a_name_is_not_the_start_of_a_word_for_everyone():
    t = green("rename Odo Paul", "earn pa 5", "level pa", "set pa notes Tall")
    assert (t["Paul"]["copper"], t["Paul"]["level"], t["Paul"]["notes"]) == (100_500, 11, "Tall")


def test_the_whole_name_of_an_unknown_spell_is_not_the_start_of_a_known_one():
    t = Table("ace").do(
        "new Sael --class mage --race human --level 5 --spell lightning bolt --bare"
    )
    assert "Light" in t.refuses("cast Sael light").replace("Lightning", "")


def test_an_option_that_is_a_whole_name_wins_over_longer_ones():
    assert read_line("contest Brann Pim STR --rival-adv --dis", VERBS).given["dis"]
    assert read_line("attack Brann --ac 5", VERBS).given == {"ac": "5"}
