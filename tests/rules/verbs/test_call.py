import pytest

from rules.base import limits
from rules.base.errors import Malformed, Misused
from rules.engine.port import Asked
from rules.verbs.call import Call, read_line, read_options
from rules.verbs.catalog import VERBS

FOE = next(verb for verb in VERBS if verb.name == "foe")
PASTES = [
    "Orc\nAC 6, HD 1\nMV 120' (40')",
    "Orc\t6\t1\t\t1d6",
    "Name\tAC\tHD\nOrc\t6\t1",
    "Orc\n\n  Armour Class 6\n  Hit Dice 1",
]


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("line", ["foe --block {}", "foe --block {}\n--ally", "foe --block={}"])
def test_a_paste_keeps_its_layout_as_an_option(line, paste):
    assert read_line(line.format(paste), VERBS).given["block"] == paste


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("line", ["foe {}", "foe\n{}\n", 'foe "{}" --ally', ":tgh foe {} --ally"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_paste_keeps_its_layout_as_words(line, paste, line_end):
    call = read_line(line.format(paste).replace("\n", line_end), VERBS)
    assert call.phrase(call.words) == paste


def test_spare_spaces_and_control_characters_are_dropped():
    call = read_line("\ufefffoe   cave \x1b\x07  troll ", VERBS)
    assert call.phrase(call.words) == "cave troll"


def test_the_shell_and_the_bar_sort_options_alike():
    args = ["3", "orc", "--HP=4", "--ally", "--block", "AC", "6", "--seed", "1"]
    sorted_ = (["3", "orc"], {"hp": "4", "ally": True, "block": "AC 6"}, {"seed": "1"})
    assert read_options(FOE, args) == read_options(FOE, args, typed=True) == sorted_


VERB = {verb.name: verb for verb in VERBS}


@pytest.mark.parametrize(
    ("verb", "args", "words", "given"),
    [
        ("new", "--class warrior Sir Kay", "Sir Kay", {"class": "warrior"}),
        ("new", "--bare Sir Kay", "Sir Kay", {"bare": True}),
        ("cast", "Odo bless --on Goblin 1", "Odo bless", {"on": ["Goblin 1"]}),
        ("cast", "Odo cure --on=Pim light", "Odo cure light", {"on": ["Pim"]}),
        ("foe", "cave --hd 6 troll", "cave troll", {"hd": "6"}),
        ("foe", "cave --dice 4 troll", "cave troll", {}),
        ("new", "--bare -- --Dash Jones", "--Dash Jones", {"bare": True}),
    ],
)
def test_in_a_shell_a_value_runs_on_only_once_the_verb_has_its_words(verb, args, words, given):
    assert read_options(VERB[verb], args.split())[:2] == (words.split(), given)


@pytest.mark.parametrize("args", ["--cla warrior", "-c warrior", "--class"])
def test_a_shell_takes_only_a_whole_option_with_its_value(args):
    with pytest.raises(Misused):
        read_options(VERB["new"], args.split())


def test_in_the_bar_the_start_of_an_option_will_do_if_only_one_fits():
    assert read_line("new --cla warrior", VERBS).given == {"class": "warrior"}
    assert read_line("new --count 2 Sir Kay", VERBS).given == {"count": "2"}
    with pytest.raises(Misused, match="could be --class or --count"):
        read_line("new --c 2", VERBS)


@pytest.mark.parametrize(("line", "verb"), [("-7", "damage"), ("+7", "heal"), ("hurt 7", "damage")])
def test_a_sign_or_another_name_stands_for_a_verb(line, verb):
    call = read_line(line, VERBS)
    assert (call.verb.name, call.words) == (verb, ["7"])


@pytest.mark.parametrize("quoted", ['"Sir Kay"', "'Sir Kay'", "“Sir Kay”", "‘Sir Kay’"])
def test_any_quotes_around_a_value_are_dropped(quoted):
    assert read_line(f"hide orc --as {quoted}", VERBS).given == {"as": "Sir Kay"}


def test_a_line_has_a_limit():
    with pytest.raises(Malformed, match="takes up to"):
        read_line("note " + "a" * limits.TEXT, VERBS)


def test_dice_left_out_are_asked_of_a_person_and_missing_for_a_script():
    assert Call(VERB["roll"], ["3d6", "x", "10"]).texts() == ["3d6 x 10"]
    with pytest.raises(Asked):
        Call(VERB["roll"], attended=True).texts()
    with pytest.raises(Misused):
        Call(VERB["roll"]).texts()
