"""Rooms as GMs write them, in sentences."""

import pytest

from rules.readers.loot import read_loot
from tests.rules.readers.adventure.reading import foes, room


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ogre sleeps on a heap of furs.", "1 Ogre"),
        ("Grum the ogre waits here.", "1 Ogre"),
        ("The red dragon Vorrath sleeps here.", "1 Dragon"),
        ("Bones everywhere. The owlbear is home and hungry.", "1 Owlbear"),
        ("Statues crowd the cave, and the basilisk dozes among them.", "1 Basilisk"),
        ("The queen's spectre rises from her bath.", "1 Spectre"),
        ("**Spectre** of the court wizard, still pacing.", "1 Spectre"),
        ("- Ogre, asleep", "1 Ogre"),
        ("The ogre sleeps. The ogre wakes if poked.", "1 Ogre"),
        ("The ogre sleeps by the door. An ogre is hard to wake.", "1 Ogre"),
        ("The ogre sleeps.\n\nGrum: AC 5, HD 4", "1 Grum"),
        ("The goblin chief is here with four goblins.", "1 Goblin, 4 Goblin"),
        ("The goblin chief waits. 1d6 goblins attend him.", "1 Goblin, 1d6 Goblin"),
        ("2 hobgoblin guards and a hobgoblin captain", "2 Hobgoblin, 1 Hobgoblin"),
        ("6 goblins, including a goblin shaman.", "6 Goblin"),
        ("6 goblins. The goblin chief sits apart.", "6 Goblin"),
        ("Four bugbears sleep while a fifth keeps watch.", "4 Bugbear, 1 Bugbear"),
        ("Four bugbears share a fifth of gin.", "4 Bugbear"),
        ("Six goblin servants and three wererat sons", "6 Goblin, 3 Wererat"),
        ("Two very hungry and rather stupid ghouls", "2 Ghoul"),
        ("Three or four goblins loiter.", "1d2+2 Goblin"),
        ("Three of the goblins sleep here.", "3 Goblin"),
        ("5 goblins. Three of the goblins sleep.", "5 Goblin"),
        ("Two of the statues are gargoyles.", "2 Gargoyle"),
        ("Four statues. Two are real gargoyles.", "2 Gargoyle"),
        ("Goblins: 6", "6 Goblin"),
        ("The goblins, five of them, are drunk.", "5 Goblin"),
        ("The goblins (there are five) are drunk.", "5 Goblin"),
        ("Both ghouls attack. Twin gargoyles watch.", "2 Ghoul, 2 Gargoyle"),
        ("Three centipedes and a grizzly", "3 Deadly Centipede, 1 Grizzly Bear"),
        ("Five shadows dance on the wall.", "5 Shadow"),
        ("An ogress stirs the pot.", "1 Ogre"),
        ("A shadow lurks behind the altar.", "1 Shadow"),
        ("A ghoul lies among the dead.", "1 Ghoul"),
        ("This is the lair of a basilisk.", "1 Basilisk"),
    ],
)
def test_who_is_there(text, expected):
    assert foes(room(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A shadow falls across the altar.",
        "The torch throws a long shadow on the wall.",
        "The shadows hide a door.",
        "Faded murals show a king spearing a dragon.",
        "A tapestry of a dragon, and the skeleton of an ogre.",
        "A stuffed bear and a chimera head.",
        "An ogre once lived here.",
        "Three goblins lie dead on the floor.",
        "Two goblins, both dead, are slumped at the table.",
        "Noise alerts the two ogres in room 5.",
        "The ogre lives next door.",
        "The ogre is away. The dragon uses this shaft as a chimney.",
        "She warns that 4 ghouls haunt the crypt.",
        "She has heard that a dragon sleeps under the lake. He says a banshee walks the tower.",
        "Hirelings will swear it is a banshee.",
        "The stairs lead down to the lair of a basilisk.",
        "Goblin graffiti covers the walls. The ogre's club is missing.",
    ],
)
def test_who_is_only_spoken_of(text):
    place = room(text)
    assert (foes(place), place.findings) == ("", ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Salt has preserved the mummy of the overseer.", [("1", "Mummy")]),
        ("The chimera's eyrie, and the beast is in.", [("1", "Chimera")]),
        ("2 ghouls. Overrun by giant ants. The ghouls are fat.", [("d6", "Giant Ant Warrior")]),
        ("A goblin skull, and the tracks of an ogre.", []),
        ("The door bears a rune. Deep shadows pool, more than one can bear.", []),
        ("The cave is shared by bears.", [("d6", "Grizzly Bear")]),
        ("Two dead bugbears, killed by the owlbear. The wight in 27 hears.", []),
        ("> Goblins!", []),
    ],
)
def test_a_creature_with_no_count_is_kept_in_case(text, expected):
    assert [(each.count, each.name) for each in room(text).named] == expected


@pytest.mark.parametrize("text", ["Several goblins.", "A pack of ghouls.", "Goblins sleep here."])
def test_foes_with_no_count_are_pointed_out(text):
    assert [finding.kind for finding in room(text).findings] == ["uncounted"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5 hobgoblins, alert. Each carries 6 gp.", ["30 gp"]),
        ("Five berserkers. They have 12 gp each.", ["60 gp"]),
        ("2 goblins guard 3 urns. Each holds 9 gp.", ["27 gp"]),
        ("In the nest are 75 loose gold pieces.", ["75 gold pieces"]),
        ("A potion of healing sits on the shelf.", ["A potion of healing"]),
        ("The tube has kept a scroll of sleep dry.", ["a scroll of sleep"]),
        ("She clutches a scroll of cure light wounds.", ["a scroll of cure light wounds"]),
        ("A +1 sword is buried in the rubble.", ["A +1 sword"]),
        (
            "His war hammer +1 lies by a ring of protection.",
            ["war hammer +1", "a ring of protection"],
        ),
        ("He was buried in chain mail +1.", ["chain mail +1"]),
        ("Behind the rack is a **shield +1**.", ["a shield +1"]),
        ("In the chest: 120 gp, a dagger, and a lantern.", ["120 gp", "a dagger", "a lantern"]),
        ("A search turns up 6 torches and 2 flasks of oil.", ["6 torches", "2 flasks of oil"]),
        (
            "They ignore the 340 gp under the seat or the rug (90 gp).",
            ["340 gp", "the rug (90 gp)"],
        ),
        ("The fountain acts as a potion of healing.", []),
        ("An empty potion of healing, a ring of mushrooms, a staff of oak.", []),
        ("He attacks with a spear +2 to hit. It is hit only by a +1 sword.", []),
        ("A rope hangs from the bell, and the guard has a lantern.", []),
    ],
)
def test_what_is_there_to_take(text, expected):
    assert [mark.text for mark in room(text).treasure] == expected


@pytest.mark.parametrize(
    ("text", "count", "name", "gold"),
    [
        ("The chalice on the altar is worth 150 gp.", 1, "chalice", 150),
        ("The two silver candlesticks are worth 45 gp each.", 2, "silver candlesticks", 45),
        ("Three bottles of mead would fetch 20 gp each in town.", 3, "bottles of mead", 20),
        ("A 50 gp garnet glints in the muck.", 1, "garnet", 50),
        ("Three 10 gp gems lie in the bowl.", 3, "gems", 10),
        ("Under it are two silver ingots, 50 gp each.", 2, "silver ingots", 50),
        ("Hoard: three emeralds at 300 gp each.", 3, "emeralds", 300),
        ("A squat idol with two garnet eyes (100 gp each).", 2, "garnet eyes", 100),
        ("A tapestry of a hunt covers the wall (150 gp, bulky).", 1, "tapestry of a hunt", 150),
        ("Three wights. Each wears a bronze torc worth 70 gp.", 3, "bronze torc", 70),
        ("It wears a jade collar, value 600 gp.", 1, "jade collar", 600),
        ("There are five jars of saffron worth 25 gp a jar.", 5, "jars of saffron", 25),
        ("The box holds eight pearls of 50 gp each.", 8, "pearls", 50),
        ("The comb is platinum, worth 450 gp.", 1, "comb", 450),
        ("The horn on the wall is banded with gold and worth 130 gp.", 1, "horn", 130),
        ("He is a goblin in a copper crown (15 gp).", 1, "copper crown", 15),
    ],
)
def test_a_valuable_keeps_its_number_name_and_worth(text, count, name, gold):
    [mark] = room(text).treasure
    loot = read_loot(mark.text, [])
    found = loot.number.total(()) if loot.number else 1, loot.name, loot.money[0].copper
    assert found == (count, name, 100 * gold)
    assert count == 1 or loot.priced == "each"
