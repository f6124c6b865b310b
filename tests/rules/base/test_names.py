import pytest

from rules.base.errors import Ambiguous, Unknown
from rules.base.names import find, matches, nearest, search, singular
from rules.base.reports import Option


def options(*labels):
    return [Option(label, label) for label in labels]


@pytest.mark.parametrize(
    ("text", "labels", "meant"),
    [
        ("SWORD", ("Sword +1", "Sword"), "Sword"),
        ("sw", ("Short Sword", "Sword"), "Sword"),
        ("mail", ("Chain Mail", "Leather"), "Chain Mail"),
        ("50’ rope", ("50' Rope", "10' Pole"), "50' Rope"),
        ("goblin 1", ("Goblin 10", "Goblin 1"), "Goblin 1"),
        ("zoe", ("Zoë", "Zoe"), "Zoe"),
        ("zoë", ("Zoë", "Zoe"), "Zoë"),
        ("eowyn", ("Éowyn", "Odo"), "Éowyn"),
        ("🧙", ("🧙", "🧝"), "🧙"),
        ("goblins", ("Hobgoblin", "Goblin"), "Goblin"),
        ("harpies", ("Harpy", "Ogre"), "Harpy"),
        ("wolves", ("Dire Wolf", "Werewolf"), "Dire Wolf"),
        ("lizard men", ("Lizard Man", "Ogre"), "Lizard Man"),
    ],
)
def test_what_was_meant(text, labels, meant):
    assert find(text, options(*labels), "thing").value == meant


def test_an_alias_finds_its_option():
    assert find("ARMOR", [Option("Mail", 1, aliases=("armor",))], "item").value == 1


def test_an_exact_option_needs_its_whole_name():
    rare = [Option("Remove", 1, exact=True)]
    assert matches("rem", rare) == []
    assert matches("REMOVE", rare) == rare


def test_whole_words():
    beasts = options("Wererat", "Giant Rat")
    assert matches("rat", beasts) == beasts
    assert matches("rat", beasts, whole_words=True) == beasts[1:]


def test_several_matches_are_listed():
    with pytest.raises(Ambiguous, match="Goblin 1 or Goblin 2"):
        find("gob", options("Goblin 1", "Goblin 2", "Ogre"), "foe")


@pytest.mark.parametrize(
    ("text", "labels", "hint"),
    [
        ("Barnn", ("Brann", "Odo"), "Did you mean Brann"),
        ("xyz", ("Brann", "Odo"), "Try Brann or Odo"),
        ("", ("Brann",), "Try Brann"),
        ("\x1b", ("Brann",), "Try Brann"),
        ("Odo", (), "There is none"),
    ],
)
def test_no_match_says_what_would_work(text, labels, hint):
    with pytest.raises(Unknown, match=hint):
        find(text, options(*labels), "character")


def test_searching_puts_the_best_first():
    gear = options("Longsword", "Short Sword", "Sword +1", "Sword", "Mace")
    assert search("sword", gear) == [gear[3], gear[2], gear[1], gear[0]]
    assert search("sword short", gear) == [gear[1]]
    assert search(" ", gear) == gear


def test_nearest():
    assert nearest("WARIOR", ["Warrior", "Thief"]) == "Warrior"
    assert nearest("zzz", ["Warrior", "Thief"]) is None


@pytest.mark.parametrize(
    ("several", "one"),
    [
        ("Orcs", "Orc"),
        ("Ogres", "Ogre"),
        ("Harpies", "Harpy"),
        ("Zombies", "Zombie"),
        ("Dire Wolves", "Dire Wolf"),
        ("Lizard Men", "Lizard Man"),
        ("Succubus", "Succubus"),
        ("Sheep", "Sheep"),
    ],
)
def test_a_plural_heading_names_one_creature(several, one):
    assert singular(several) == one


def test_any_one_of_its_other_names_finds_a_thing():
    staff = Option("Staff", "staff", aliases=("stave", "stick"), full_names=("rod", "pole"))
    assert [matches(text, [staff]) for text in ("stic", "pole", "pol")] == [[staff], [staff], []]
