"""What is recognised in a place."""

import pytest

from rules.readers.adventure.coins import coins_for_all
from rules.readers.adventure.records import Roll
from rules.readers.loot import read_loot
from rules.readers.stat_line import read_stat_line
from tests.rules.readers.adventure.reading import adventure, findings, foes, room


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4 goblins hide here.", "4 Goblin"),
        ("1d6 ghouls and three hobgoblins", "1d6 Ghoul, 3 Hobgoblin"),
        ("There is an **ogre**.", "1 Ogre"),
        ("**2** _Harpies_, 2–8 GOBLINS", "2 Harpy, 2d4 Goblin"),
        ("1d4+1 werewolves", "1d4+1 Werewolf"),
        ("A pair of mummies and a dozen goblins", "2 Mummy, 12 Goblin"),
        ("Half a dozen hungry, wet goblins", "6 Goblin"),
        ("twenty-one goblins", "21 Goblin"),
        ("4x goblin; Ghouls (2); ogre x3", "4 Goblin, 2 Ghoul, 3 Ogre"),
        ("3 goblin archers", "3 Goblin"),
        ("2 giant\nvampire bats", "2 Giant Vampire Bat"),
        ("2 [[Goblin|goblins]] and a [ghoul](monsters/ghoul.md)", "2 Goblin, 1 Ghoul"),
        ("An ogre sleeps. A goblin attacks.", "1 Ogre, 1 Goblin"),
        ("> 4 goblins leer at you.", ""),
        ("> Dark.\n4 goblins wait.", "4 Goblin"),
        ("> [!secret]\n> 4 goblins wait.", "4 Goblin"),
        ("The goblins' tracks, a goblin's ear, 2 goblins' beds", ""),
        ("A goblin skull, 3 goblin banners, a dragon-shaped key", ""),
        ("A goblin hides in a barrel. An ogre camps here.", "1 Goblin, 1 Ogre"),
        ("12 goblins and their pet ogre camp here.", "12 Goblin, 1 Ogre"),
        ("Hob and his pet ogre hide here.", "1 Ogre"),
        ("3 goblins and an ogre lair here.", "3 Goblin, 1 Ogre"),
        ("3 goblins and an ogre skull", "3 Goblin"),
        ("A cot and an ogre hide, 3 ghoul claws, a goblin camp", ""),
        ("It holds 3 goblins and an ogre hide on a frame.", "3 Goblin"),
        ("There are 3 goblins and an ogre head on a spike.", "3 Goblin"),
        ("This is where 3 goblins and an ogre camp.", "3 Goblin, 1 Ogre"),
        ("3 dead goblins lie by a statue of an ogre.", ""),
        ("The tracks of 4 goblins. It roars like an owlbear.", ""),
        ("A tree bears fruit by a [[Room|goblin market]].", ""),
        ("d0: AC 5, HD 2", ""),
        ("After 2 turns goblins come. On level 2 ghouls rule.", ""),
        ("<!-- 4 goblins --> %% an ogre %% ~~2 ghouls~~\n```\n3 harpies\n```", ""),
        ("4 goblins wait. The 4 goblins flee if a goblin dies.", "4 Goblin"),
        ("4 goblins wait. Two goblins have bows.", "4 Goblin"),
        ("4 goblins wait. 2 more goblins come later.", "4 Goblin, 2 Goblin"),
        ("2 goblins cook and 2 goblins sleep.", "2 Goblin, 2 Goblin"),
        ("- 3 goblins at the door\n- 2 goblins in bed", "3 Goblin, 2 Goblin"),
        ("Miller: AC 6 [13], HD 3 (14hp), Att 2 × claw (1d4), ML 12", "1 Miller"),
        ("**3 Cultists:** AC 7, HD 1", "3 Cultist"),
        ("Cultists (3): AC 7, HD 1", "3 Cultist"),
        ("Cultist: AC 7, HD 1, hp 5, 4, 3", "3 Cultist"),
        ("Three cultists chant.\n\nCultist: AC 7, HD 1", "3 Cultist"),
        ("Three cultists chant.\n\n3 Cultists: AC 7, HD 1", "3 Cultist"),
        ("Three cultists chant.\n\nCultists: AC 7, HD 1", "3 Cultist"),
        ("In the loft, 4 goblins (AC 6, HD 1, hp 3) feed an ogre.", "4 Goblin, 1 Ogre"),
        ("- **3 Mud Eels** (75 XP, Low): AC 13, HP 7", "3 Mud Eel"),
        ("- **Old Tusk**: huge, lame boar (HP 20, AC 12).", "1 Old Tusk"),
        ("Eel: AC 7, HD 1\nCrab: AC 3, HD 2", "1 Eel, 1 Crab"),
        ("**Ash Hound**\n- **AC** 14\n- **HD** 2\n- **Att** bite (2d4)", "1 Ash Hound"),
        ("> **Ash Hound**\n> AC 14, HD 2", "1 Ash Hound"),
        ("| Name | HD | AC |\n|-|-|-|\n| Eel | 1 | 7 |\n| 2 Crabs | 2 | 3 |", "1 Eel, 2 Crab"),
        ("Morwen the Witch (#:1, AC:11, HP:12, ATK:1 dagger) is a mage.", "1 Morwen the Witch"),
        ("9 goblins and their leader, a hobgoblin named Skarr (AC 7, HD 2).", "9 Goblin, 1 Skarr"),
        ("Here lives an ogre called Big Tom (AC 7, HD 4).", "1 Big Tom"),
        ("By the fire sits Grub the Fat (AC 7, HD 2).", "1 Grub the Fat"),
        ("Their boss, Snagtooth (AC 7, HD 2), sits here.", "1 Snagtooth"),
        ("Her bodyguard Hob (AC 7, HD 2) glowers.", "1 Hob"),
        ("At the back, Old Mag (AC 7, HD 2) sits.", "1 Old Mag"),
        ("The secret traitor, Brother Anselm (AC 7, HD 2), prays.", "1 Brother Anselm"),
        ("Here is an eel, Large (AC 7, HD 2).", "1 Eel, Large"),
        ("Eel, Electric (AC 7, HD 2)", "1 Eel, Electric"),
        ("Here the Witch (AC 7, HD 2) waits.", "1 Witch"),
        ("10 goblins and their pet ogre.", "10 Goblin, 1 Ogre"),
        ("An ogre sleeps. A goblin sits by her ogre, with his ghoul mask.", "1 Ogre, 1 Goblin"),
        ("2 goblins and their three ghouls", "2 Goblin, 3 Ghoul"),
        ("Mud Eel (#:1d6, AC:17, HP:9, BAB:+2)", "1d6 Mud Eel"),
        ("**Eel:** #:2, AC:12, HP:4", "2 Eel"),
        ("3 mud eels swim.\n\n**Mud Eel** (#:1d6, AC:17, HP:9)", "3 Mud Eel"),
        ("Here are 3 eels (#:1d6, AC:17, HP:9).", "3 Eel"),
        ("Eel (No. Appearing: 1d4, AC 7, HD 1)", "1 Eel"),
        ("Eel (AL C, MV 120' (40'), AC 7, HD 1)", "1 Eel"),
        ("Eel: Init +2; Atk bite +1; AC 12; HD 1d8", "1 Eel"),
        ("Captain (Ftr 2, AC 7, hp 9)", "1 Captain"),
        ("Speed Demon, AC 7, HD 1", "1 Speed Demon"),
        ("Damage: 1d6. Eel, AC 7, HD 1", "1 Eel"),
        ("The door has AC 5, hp 20. The water heals 2 HP.", ""),
    ],
)
def test_foes(text, expected):
    assert foes(room(text)) == expected


def test_a_stat_line_serves_the_whole_file_and_wins_over_the_book():
    text = "# Den\n2 ash hounds, a goblin\n# Ash Hound\nAC 14\nHD 2\n# Notes\nGoblin: HD 5, AC 3"
    found = adventure(text).place("den").foes
    assert [(m.count, m.monster, read_stat_line(m.stat_line).hd) for m in found] == [
        ("2", "", 2),
        ("1", "", 5),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A purse of 12 sp, and 1,200gp.", ["12 sp", "1,200gp"]),
        ("2d6 × 10 sp and fifty gold pieces", ["2d6 × 10 sp", "fifty gold pieces"]),
        ("- 140 gp in a bin\n- Ruby (250 gp)", ["140 gp", "Ruby (250 gp)"]),
        ("- Potion of healing\n- A wet map\n- Sword +1", ["Potion of healing", "Sword +1"]),
        ("- Chest: 31 GP, rope and 2 torches.", ["31 GP", "rope", "2 torches"]),
        ("- **Ruby** (250 gp), under the bed", ["Ruby (250 gp)"]),
        ("He wears a gold ring worth 50 gp.", ["a gold ring worth 50 gp"]),
        ("It hides 3 **garnets** (gems, 50 gp each).", ["3 garnets (50 gp each)"]),
        ("A **scroll of sleep** lies by a **lever** and a rope.", ["A scroll of sleep"]),
        ("- The rope is frayed\n- **Mirror:** it lies", []),
        ("> You see 500 gp.\n\nA bed costs 2 sp.", []),
        ("It holds 40 gp. The 40 gp are cursed.", ["40 gp"]),
        ("A silver door and 3 gold statues.", []),
        (
            "- Chest: 500 gp\n- Silk pouch, 12 gp\n- Under the idol: 3 gp",
            ["500 gp", "12 gp", "3 gp"],
        ),
        ("- Gold torc, 300 gp\n- Opal (gem, 5 gp)", ["Gold torc (300 gp)", "Opal (5 gp)"]),
        ("- A ruby, 30 gp and a dagger", ["30 gp", "a dagger"]),
        ("| Who | Purse |\n|-|-|\n| Ruby ring | none |\n| Cook | 4 gp |", ["4 gp"]),
        (
            "**Treasure:** rope, a scroll of sleep, a dagger +1 and 20 gp. The torch is out.",
            ["rope", "a scroll of sleep", "a dagger +1", "20 gp"],
        ),
        (
            "The chest holds a rope, a potion of healing and a +1 sword.",
            ["a rope", "a potion of healing", "a +1 sword"],
        ),
        ("- Her book (worth 500 gp to the right buyer)", ["Her book (worth 500 gp)"]),
        ("- The bronze bell (worth 400 gp, heavy)", ["The bronze bell (worth 400 gp)"]),
        ("- Bell (very heavy; worth about 400 gp)", ["Bell (worth 400 gp)"]),
        ("- Rug (worth 90 gp but weighs 40 lb)", ["Rug (worth 90 gp)"]),
        ("- 3 opals (50 gp each, cursed)", ["3 opals (50 gp each)"]),
        ("- Ruby (250 gp; cursed)", ["Ruby (250 gp)"]),
        ("- The bell of St Orrin (500 gp, heavy)", ["The bell of St Orrin (500 gp)"]),
        ("There is a statue (300 gp, fragile).", ["a statue (300 gp)"]),
        ("- Urn (30 gp, under the ashes)", ["30 gp"]),
        ("- Chest (500 gp, locked)", ["500 gp"]),
        ("- Sack (30 gp, 12 sp, 400 cp)", ["30 gp", "12 sp", "400 cp"]),
        ("- Vase (about 80 gp if unbroken)", ["Vase (80 gp)"]),
        ("He wears a ring worth at least 50 gp.", ["a ring worth 50 gp"]),
        ("- Chest (500 gp in a bag)", ["500 gp"]),
        ("A mule is 30 gp. Beds are 5 sp a night. In the till is 3 gp.", ["3 gp"]),
        ("10 goblins wait.\n\n**Treasure:** each goblin has 1d6 sp.", ["10d6 sp"]),
        ("3 goblins, each carrying 2d4 sp and 5 cp.", ["6d4 sp", "15 cp"]),
        ("The ogres have d6 gp and 2 sp each.\n\n2 ogres.", ["2d6 gp", "4 sp"]),
        ("4 Eels: AC 7, HD 1\n\nEach eel has 3 gp.", ["12 gp"]),
        ("2 goblins guard 3 chests, each holding 9 gp.", ["27 gp"]),
        ("She carries a scroll of sleep and will use it.", ["a scroll of sleep"]),
        ("He has drunk a potion of speed. He has no scroll of sleep. It is a +2 bonus.", []),
    ],
)
def test_treasure(text, expected):
    assert [mark.text for mark in room(text).treasure] == expected


@pytest.mark.parametrize("lead", ["Treasure: ", "The chest holds ", "- "])
@pytest.mark.parametrize(
    "second",
    [
        "3 garnets worth 50 gp each",
        "three garnets worth 50 gp each",
        "Twenty-two pearls (5 gp each)",
        "half a dozen opals worth 10 gp each",
        "1d4+1 garnets worth 50 gp each",
        "2-8 garnets worth 50 gp each",
        "some pearls worth 90 gp",
        "two potions of healing",
        "fifty gold pieces",
    ],
)
def test_a_count_after_and_starts_another_thing(lead, second):
    found = room(f"{lead}a scroll of sleep and {second}.").treasure
    assert [mark.text for mark in found] == ["a scroll of sleep", second]


@pytest.mark.parametrize(
    "thing",
    ["a gold and silver ring worth 50 gp", "a bowl of two hundred and ten pearls worth 900 gp"],
)
def test_an_and_within_a_name_or_a_number_divides_nothing(thing):
    assert [mark.text for mark in room(f"Treasure: {thing}.").treasure] == [thing]


@pytest.mark.parametrize(
    ("text", "name", "gold"),
    [
        ("- Gold torc, 300 gp", "Gold torc", 300),
        ("- Pearl necklace - 120 gp", "Pearl necklace", 120),
        ("- **Jade idol:** 80 gp, on the altar", "Jade idol", 80),
        ("- Silver cup — 25 gp.", "Silver cup", 25),
        ("- 3 rubies, 100 gp each", "rubies", 100),
        ("- 2 old maps: 5 gp each", "old maps", 5),
        ("| Item | Where | Value |\n|-|-|-|\n| Ivory comb | Desk | 30 gp |", "Ivory comb", 30),
    ],
)
def test_a_sum_beside_a_valuable_is_its_worth(text, name, gold):
    [mark] = room(text).treasure
    loot = read_loot(mark.text, [])
    assert (loot.name, [money.copper for money in loot.money]) == (name, [100 * gold])


@pytest.mark.parametrize(
    "text", ["1d4 goblins, each with 2 sp.", "2 goblins and 3 ghouls. Each carries 9 gp."]
)
def test_coins_for_each_that_cannot_be_added_up_are_pointed_out(text):
    [finding] = room(text).findings
    assert "each is taken only once" in finding.message


def test_followers_with_no_count_are_pointed_out():
    place = room("An ogre and his goblins.")
    assert foes(place) == "1 Ogre"
    assert "Say how many" in place.findings[0].message


def test_marks_know_their_place_and_their_dice():
    place = room("Here *1d4 goblins* guard **2d6 x 10 sp** (DEX or d4+1). [Back](#room)")
    source = place.heading.markdown
    spans = [source[mark.start : mark.end] for mark in place.marks]
    assert spans == ["1d4 goblins", "2d6 x 10 sp", "d4+1", "[Back](#room)"]
    goblins, coins, roll, _ = place.marks
    assert (goblins.with_totals([3]), coins.with_totals([70])) == ("3 goblins", "70 sp")
    assert (type(roll), roll.dice) == (Roll, ("d4+1",))


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("> A *dark*\n> [[Room|hall]].\n>\n> Wet.", ["A dark hall.\n\nWet."]),
        ("> [!readaloud]\n> Dark.", ["Dark."]),
        ("> [!quote] On entering\n> Dark.", ["Dark."]),
        ("> Dark.\nA pit is here.", ["Dark."]),
        ("> Dark. %%pit%% <!-- pit -->", ["Dark."]),
        ("> Dark.\n> > [!gm]\n> > A pit.", ["Dark."]),
        ("> [!warning]- Pit\n> Ten feet.", []),
        ("> **GM note:** a pit.", []),
        ("> Eel: AC 7, HD 1", []),
    ],
)
def test_players_hear_only_what_is_for_them(text, heard):
    assert [quote.text for quote in room(text).read_aloud] == heard


@pytest.mark.parametrize(
    "link",
    ["[x](#2-the-cellar)", "[[The Cellar]]", "[[#2. The Cellar|down]]", "[x](#2.%20The%20Cellar)"],
)
def test_exits(link):
    place = adventure(f"# Hall\n{link} {link} [web](https://example.org/#a)\n# 2. The Cellar")
    assert [mark.place for mark in place.place("hall").exits] == ["2-the-cellar"]


def test_near_misses_are_found_on_their_lines():
    text = "---\na: b\n---\n# A\n3 orcs\n\n2 gobblins, 3 doors\n\n[[Nowhere]]\n\n5000 ghouls"
    assert findings(text) == [
        ("unknown creature", 5),
        ("unknown creature", 7),
        ("dead link", 9),
        ("unread", 11),
    ]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Troll (AC:15, HP:30) Regains 3 HP\na round.\n\nA pool.", ["Regains 3 HP a round."]),
        ("**Hag** (AC:12, HP:11). Spells: *sleep*, *web*.", ["Spells: sleep, web."]),
        ("Hag (AC:12, HP:11)\nShe has AC 17 when shielded.", ["She has AC 17 when shielded."]),
        ("- Eel (AC:12, HP:4) Slimy.\n- Crab (AC:16, HP:4)\n- A net", ["Slimy.", ""]),
        ("Eel (AC:12, HP:4) Slimy. Crab (#:2, AC:16, HP:4)", ["Slimy.", ""]),
        ("Eel (AC:12, HP:4)\nCrab: AC 16, HP 4", ["", ""]),
        ("Eel (AC:12, HP:4) Slimy.\n**Treasure:** 4 gp", ["Slimy."]),
        ("Hag (AC:12, HP:11) is a mage. She knows Web.", ["Is a mage. She knows Web."]),
        ("Hag (AC:12, HP:11) casts *sleep*.", ["Casts sleep."]),
        ("Hag (AC:12, HP:11), a mage, knows Web.", ["A mage, knows Web."]),
        ("Hag (AC:12, HP:11) and her kettle. She knows Web.", ["She knows Web."]),
        ("Eel (AC:12, HP:4), Crab (AC:16, HP:4)", ["", ""]),
        ("Eel (AC:12, HP:4) rides a crab (AC:16, HP:4).", ["", ""]),
        ("In the pool is an eel (AC:12, HP:4). The door is locked.", [""]),
    ],
)
def test_the_sentences_after_a_stat_line_are_its_notes(text, notes):
    lines = [read_stat_line(mark.stat_line) for mark in room(text, "ace").foes]
    assert [line.notes(("name", "ac", "hp", "hd", "appearing")) for line in lines] == notes
    assert lines[0].ac in (12, 15)


@pytest.mark.parametrize(
    ("coins", "total"),
    [("1d6 sp", "10d6 sp"), ("5 gp", "50 gp"), ("200d6 sp", None), ("some sp", None)],
)
def test_coins_for_each_of_ten_are_summed_where_that_is_simple(coins, total):
    assert coins_for_all(coins, 10) == total


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4 goblins wait. The 6 goblins flee.", "4 Goblin"),
        ("4 goblins wait. Later 1d6 goblins sleep.", "4 Goblin"),
        ("1d4 goblins wait. 3 goblins have bows.", "1d4 Goblin"),
        ("4 goblins wait. 2 goblins snore, and 3 ghouls watch.", "4 Goblin, 3 Ghoul"),
        ("4 goblins wait, and a goblin sings.", "4 Goblin"),
        ("4 goblins wait.\n\n- 2 goblins have bows", "4 Goblin"),
        ("- 4 goblins\n- At night 2 goblins sleep", "4 Goblin"),
        ("3 orcs and 2 ghouls", "2 Ghoul"),
        ("A witch and her goblins face 2 ghouls.", "2 Ghoul"),
        ("3 goblin lanterns hang here.", ""),
        ("3 big, wet, grey goblins", "3 Goblin"),
    ],
)
def test_a_second_mention_or_an_unknown_creature_neither_adds_nor_hides_foes(text, expected):
    assert foes(room(text)) == expected


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("4 goblins wait. 2 goblins have bows.", ["repeat"]),
        ("4 goblins wait. A goblin has a bow. Later 4 goblins flee.", []),
        ("4 goblins wait. The 2 goblins at the back have bows.", []),
        ("4 goblins wait. A witch and her goblins sing.", []),
        ("3 grells lurk here.", ["unknown creature"]),
        ("0 goblins wait.", ["unread"]),
    ],
)
def test_only_a_doubtful_count_is_reported(text, kinds):
    assert [finding.kind for finding in room(text).findings] == kinds


def test_a_misspelt_creature_is_guessed_at():
    assert "Did you mean Hobgoblin?" in room("3 hobgoblns wait.").findings[0].message


@pytest.mark.parametrize(
    ("name", "several"), [("Dire Mouse", "dire mice"), ("Hound of Ash", "hounds of ash")]
)
def test_an_adventures_own_creature_is_found_by_an_odd_plural(name, several):
    place = adventure(f"# Hall\n3 {several} wait.\n# Foes\n{name}: AC 5, HD 1").place("hall")
    assert foes(place) == f"3 {name}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Imps x3: AC 5, HD 1", "3 Imp"),
        ("Imp: HD 2", "1 Imp"),
        ("Imps: AC 5, HD 1, hp 4, 3", "2 Imp"),
        ("Imp: AC 5, HD 1,\nNix: AC 6, HD 2", "1 Imp, 1 Nix"),
        ("The door has AC 5, HD 1.\n\nImp: AC 5, HD 1", "1 Imp"),
        ("Door: HP 10\n\nImp: AC 5, HD 1", "1 Imp"),
        ("Long ago there came up out of deep water **Old Nix** (AC 5, HD 1).", "1 Old Nix"),
        ("Then comes the Witch (AC 5, HD 1).", "1 Witch"),
        ("Here.\n\nNix\nAC 5, HD 1", "1 Nix"),
        ("It is dark.\nAC 5, HD 1", "1 Room"),
        ("|Name|AC|HD|\n|-|-|-|\n|Imp|5|1|\n\n|Lever|Pulls|\n|-|-|\n|Red|3|", "1 Imp"),
    ],
)
def test_whose_a_stat_line_is_and_how_many_they_are(text, expected):
    assert foes(room(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Imp: AC 5, HD 1,\n2 claws (1d8)",
        "Imp: AC 5, HD 1, Att\n  2 claws (1d8)",
        "Imp: AC 5, HD 1\n\nAttacks: 2 claws (1d8)",
    ],
)
def test_a_stat_line_runs_on_over_a_line_break(text):
    (imp,) = room(text).foes
    (attack,) = read_stat_line(imp.stat_line).attacks
    assert (attack.count, attack.damage.removeprefix("1")) == (2, "d8")


def test_a_table_of_creatures_gives_each_its_own_numbers():
    (imp,) = room("|Name|HD|AC|XP|\n|-|-|-|-|\n|Imp|3|5||").foes
    assert imp.stat_line == "Imp: HD 3, AC 5"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("3 goblins and 2 ghouls. Each goblin has 2 sp.", ["6 sp"]),
        ("3 goblins and 1d4 more goblins. Each goblin has 2 sp.", ["2 sp"]),
        ("3 imps wait. Each imp has 2 sp.\n\nImps: AC 5, HD 1", ["6 sp"]),
        ("Each imp has 2 sp.\n\nImps: AC 5, HD 1, hp 4, 3", ["4 sp"]),
        ("50 goblins. Each goblin has 3 sp.", ["150 sp"]),
        ("Chest (500 gp, locked). There is a ruby (50 gp).", ["500 gp", "a ruby (50 gp)"]),
        ("He has a +1 dagger for sale, and she has a scroll of sleep for hire.", []),
        ("A niche holds 20 gp. Another holds 20 gp.", ["20 gp", "20 gp"]),
        ("- Gold torc\n- 300 gp", ["300 gp"]),
        ("|Find|Sum|\n|-|-|\n|3 levers|20 gp|", ["20 gp"]),
        ("|Find|Note|\n|-|-|\n|Dust|rope|", []),
        ("- The potion of healing is gone", []),
        ("2 rats gnaw a **rope**.", ["a rope"]),
        ("It holds 2d6 * 10 gp.", ["2d6 * 10 gp"]),
    ],
)
def test_a_sum_or_a_thing_belongs_to_what_stands_by_it(text, found):
    assert [treasure.text for treasure in room(text).treasure] == found


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("> [!readaloud] On entering\n> It is dark.", "It is dark."),
        ("> [!readaloud] It is dark.", "It is dark."),
        ("> [!read] It is very dark down here.\n> And wet.", "It is very dark down here. And wet."),
        ("> Read aloud: Dark.\n> And wet.", "Dark. And wet."),
        ("> Salt &amp; ash, 2 \\* 3.", "Salt & ash, 2 * 3."),
    ],
)
def test_players_hear_the_words_without_their_label_or_markup(text, heard):
    assert [quote.text for quote in room(text).read_aloud] == [heard]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A hungry ogre waits.", "1 Ogre"),
        ("Imp: AC 5, HD 1\nHD 3 is what a knight has.", "1 Imp"),
        ("Imp (AC 5, HD 1, Att 1 claw (1d4), ML 7) and 2 ghouls", "1 Imp, 2 Ghoul"),
        ("Old Bones: AC 5, HD 1\n\nOne Old Bones sits here.", "1 Old Bones"),
    ],
)
def test_a_creature_is_read_past_its_adjectives_and_up_to_its_bracket(text, expected):
    assert foes(room(text)) == expected


def test_a_second_stat_line_with_no_name_does_not_change_the_first():
    imp, *_ = room("Imp: AC 5, HD 1\nAC 2, HD 9").foes
    assert read_stat_line(imp.stat_line).hd == 1
    assert "9" not in imp.stat_line


def test_a_dealing_in_a_long_paragraph_is_still_no_treasure():
    assert not room("Rain falls. " * 20 + "The ferryman charges 2 sp.").treasure
