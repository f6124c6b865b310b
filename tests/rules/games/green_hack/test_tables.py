"""The book's tables, row by row."""

import pytest

from tests.green_hack import EVERY_CLASS, NAMES, dice, fork, lost, new, rolls_asked, table, wield

HIT_DIE = {"warrior": 10, "thief": 6, "cleric": 8, "conjurer": 4}
DAMAGE = {"warrior": "d8 d6", "thief": "d6 d4", "cleric": "d6 d4", "conjurer": "d4"}
RAISES = {
    "warrior": {4: 1, 7: 2},
    "thief": {6: 1, 8: 2},
    "cleric": {6: 1, 10: 2, 14: 3},
    "conjurer": {6: 1, 12: 2, 16: 3},
}
OUTCLASSES = {
    "warrior": {10: 3, 13: 6},
    "thief": {12: 3, 16: 6},
    "cleric": {14: 3, 16: 6},
    "conjurer": {20: 3},
}
SLOTS = {
    "cleric": "2 3 32 43 432 433 4331 43321 433221 4332211",
    "conjurer": "2 21 42 43 432 433 4331 43321 433311 4333211",
}
# Copper, and the usage die.
PRICES = {
    "gambeson": (400, None),
    "leather": (500, None),
    "chain mail": (7500, None),
    "plate & mail": (40000, None),
    "small shield": (1000, None),
    "large shield": (1500, None),
    "backpack": (200, None),
    "flask of oil": (100, 6),
    "work tools": (200, None),
    "holy symbol (wood)": (100, None),
    "holy water": (2500, 4),
    "iron spikes": (10, None),
    "lantern": (700, None),
    "handheld mirror": (500, None),
    "preserved rations": (500, 8),
    "fresh rations": (300, 4),
    "50' rope": (50, None),
    "small sack": (10, None),
    "large sack": (20, None),
    "thieves tools": (3000, None),
    "flint & steel": (100, None),
    "torches": (50, 6),
    "wineskin": (20, 6),
    "wine, pint": (100, None),
    "assorted common herbs": (50, 8),
    "10' pole": (10, None),
    "quiver of arrows / bolts": (100, 10),
    "2-handed weapon": (2500, None),
}
ONE_HANDED = ["sword", "dagger", "axe", "spear", "mace", "club", "staff", "sling"]
TWO_HANDED = ["two-handed sword", "great axe", "polearm", "maul", "bow", "crossbow"]
ARMOUR = {"gambeson": 8, "leather": 9, "chain mail": 11, "plate & mail": 13}
SHIELDS = {"small shield": 8, "large shield": 9}
ALLOWED = {
    "warrior": {*ONE_HANDED, *TWO_HANDED, *ARMOUR, *SHIELDS},
    "thief": {"sword", "two-handed sword", "bow", "crossbow", "dagger"}
    | {"gambeson", "leather", "small shield"},
    "cleric": {"mace", "club", "staff", "sling", "maul"}
    | {"gambeson", "leather", "chain mail", *SHIELDS},
    "conjurer": {"sword", "staff"},
}


@pytest.mark.parametrize("class_", EVERY_CLASS)
def test_a_class_at_each_level(class_):
    name, sides = NAMES[class_], HIT_DIE[class_]
    t = table(f"new {name} --class {class_} --bare {dice(*[10] * 6, sides, 9)}")
    assert t[name]["copper"] == 9000
    t.refuses(f"level {name} --dice {sides + 1}")
    t.do(*(f"foe Beast{hd} --hd {hd}" for hd in (2, 3, 5, 6)))
    for level in range(1, 21):
        sheet = t[name]
        bonus = sum(more for at, more in RAISES[class_].items() if at <= level)
        assert (sheet["level"], sheet["mel"], sheet["ran"]) == (level, 13 + bonus, 13 + bonus)
        assert sheet["hp"] == sheet["max_hp"] == 4 + sides * level
        row = SLOTS[class_].split()[min(level, 10) - 1] if class_ in SLOTS else ""
        assert sheet["slots"] == sheet["max_slots"] == [int(count) for count in row]
        under = max((hd for at, hd in OUTCLASSES[class_].items() if at <= level), default=0)
        for hd in (2, 3, 5, 6):
            assert fork(t).do(f"attack {name} Beast{hd} --dice 1").data["success"] == (hd < under)
            assert fork(t).do(f"attack Beast{hd} {name} --dice 20").data["success"] == (hd >= under)
        t.do(f"level {name} --dice {sides}")


@pytest.mark.parametrize("class_", EVERY_CLASS)
def test_damage_armed_and_unarmed(class_):
    name = NAMES[class_]
    t = table(new(class_), "foe Post --hd 1 --hp 50")
    armed = rolls_asked(t, f"attack {name} Post", 5, 3)
    weapon = next(item for item, facts in t.items(name).items() if facts["equipped"])
    assert weapon == {"cleric": "Mace", "conjurer": "Staff"}.get(class_, "Sword")
    t.do(f"stow {name} {weapon}")
    unarmed = rolls_asked(t, f"attack {name} Post", *([5] if class_ == "conjurer" else [5, 1]))
    assert armed[1:] + unarmed[1:] == DAMAGE[class_].split()
    assert lost(t, "Post") == 4


@pytest.mark.parametrize("score", range(3, 19))
def test_mel_ran_and_ac_by_score(score):
    sheet = table(new("thief", stats=f"{score},{score},10,10,10,10"))["Pim"]
    assert sheet["mel"] == ([11] * 5 + [13] * 6 + [15] * 5)[score - 3]
    assert sheet["ran"] == ([11] * 5 + [13] * 9 + [15] * 2)[score - 3]
    assert sheet["ac"] == ([5] * 4 + [7] * 9 + [9] * 3)[score - 3]


def test_mel_and_ran_are_fixed_at_creation_but_ac_is_not():
    sheet = table(new("thief"), "set Pim STR 18", "set Pim DEX 18")["Pim"]
    assert (sheet["mel"], sheet["ran"], sheet["ac"]) == (13, 13, 9)


@pytest.mark.parametrize(("class_", "extra"), [("cleric", 0), ("conjurer", 2)])
@pytest.mark.parametrize("roll", [1, 2, 3, 4])
def test_the_first_spellbook(class_, extra, roll):
    for seed in range(3):
        t = table(f"new Ada --class {class_} --bare --seed {seed} {dice(*[10] * 6, 1, 9, roll)}")
        levels = [t.play.book.spells[spell].level for spell in t.play["Ada"].spells]
        assert len(levels) == roll + extra
        assert {1} <= set(levels) <= {1, 2}


def test_the_price_list():
    weapons = dict.fromkeys(ONE_HANDED, (1250, None)) | dict.fromkeys(TWO_HANDED, (2500, None))
    start = table(new("warrior"), "drop Brann sword")
    for name, (copper, die) in (PRICES | weapons).items():
        t = fork(start).do(f"buy Brann {name}")
        bought = t["Brann"]["items"][-1]
        assert (bought["name"].lower(), bought["usage_die"]) == (name, die)
        assert t["Brann"]["copper"] == 100_000 - copper
        assert t["Brann"]["load"] == (name != "backpack")
        assert t.do(f"sell Brann {name} --all")["Brann"]["copper"] == 100_000 - copper + copper // 2


@pytest.mark.parametrize("class_", EVERY_CLASS)
def test_what_each_class_may_use(class_):
    name = NAMES[class_]
    start = table(new(class_), "foe Post --hd 1", f"gain {name} quiver")
    start.do(f"drop {name} {start[name]['items'][0]['name']}")
    for item in ALLOWED["warrior"]:
        t, allowed = fork(start).do(*wield(name, item)), item in ALLOWED[class_]
        assert any("Overruled" in line for line in t.log) != allowed, item
        assert t[name]["ac"] == (ARMOUR | SHIELDS).get(item, 7)
        unhindered = allowed or item in ARMOUR | SHIELDS
        assert fork(t).do(f"attack Post {name} --dice 2,19,1").data["success"] != unhindered
        assert fork(t).do(f"test {name} AC --dice 2,19").data["success"] == unhindered
        if not unhindered:
            assert not t.do(f"attack {name} Post --dice 2,19").data["success"]


@pytest.mark.parametrize(
    ("hd", "terms"),
    list(
        enumerate(
            [
                "d4",
                "d6",
                "2d4",
                "d10",
                "d12",
                "d6+d8",
                "2d8",
                "3d6",
                "2d10",
                "d10+d12",
                "2d12",
                "2d12",
                "2d12",
            ],
            1,
        )
    ),
)
def test_damage_and_hit_points_by_hd(hd, terms):
    t = table(new("thief"), f"foe Beast --hd {hd} --dice {8 * hd}")
    assert t["Beast"]["hp"] == 8 * hd
    fixed = fork(t).do("house fixed-damage on", "attack Beast Pim --dice 19")
    assert lost(fixed, "Pim") == hd + 1
    count = len(terms.split("+"))
    asked = rolls_asked(t, "attack Beast Pim", 19, " ".join(["4"] * count))
    assert asked == ["d20", terms.replace("+", " and ")]
    assert lost(t, "Pim") == 4 * count + max(0, hd - 11)


@pytest.mark.parametrize(
    ("roll", "changed", "effects"),
    [
        (1, {}, {}),
        (2, {}, {"Fat Head": 3600}),
        (3, {"STR": 8, "DEX": 8, "CON": 8}, {"Cracked Bones": 86400}),
        (4, {"STR": 8}, {}),
        (5, {"CHA": 4}, {}),
    ],
)
def test_out_of_action(roll, changed, effects):
    t = table(new("thief"), "damage Pim 100", f"recover Pim --dice {roll},4")
    assert (t["Pim"]["status"], t["Pim"]["hp"], t.effects("Pim")) == ("up", 4, effects)
    assert {stat: n for stat, n in t["Pim"]["stats"].items() if n != 10} == changed
    assert fork(t).do("test Pim WIS --dice 3,17").data["success"] == (roll != 2)
    t.do("wait 1 day")
    assert {stat: n for stat, n in t["Pim"]["stats"].items() if n != 10} == (
        {} if effects else changed
    )


def test_out_of_action_details():
    down = table(new("thief", stats="10,16,10,10,10,3"), "damage Pim 100")
    assert fork(down).do("recover Pim --dice 6")["Pim"]["status"] == "dead"
    assert fork(down).do("recover Pim --dice 5")["Pim"]["stats"]["CHA"] == 3
    crippled = fork(down).do("recover Pim --dice 4", answers=["DEX"])["Pim"]
    assert (crippled["stats"]["DEX"], crippled["ac"]) == (14, 7)
    assert "danger" in down.do("foe goblin").refuses("recover Pim")


def test_a_lost_fight_asks_before_anyone_is_gone():
    t = table(new("thief"), "foe goblin", "damage Pim 100")
    assert fork(t).do("end --dice 1,2")["Pim"]["hp"] == 2
    assert t.do("end", answers=["Lost for good"])["Pim"]["status"] == "dead"


@pytest.mark.parametrize(
    ("roll", "word"),
    list(
        enumerate(
            ["run", "clear", "trade", "help", "friends", "trick", "reinforcements", "capture"], 1
        )
    ),
)
def test_reactions(roll, word):
    log = table(new("thief"), f"reaction --dice {roll},3").log
    assert word in log[0]
    assert len(log) == (2 if roll in (1, 6) else 1)


def test_the_usage_die_chain():
    t = table(new("thief"), "gain Pim Potion --die d20")
    for die in (20, 12, 10, 8, 6, 4):
        assert t.do("use Pim potion --dice 3").items("Pim")["Potion"]["usage_die"] == die
        t.do("use Pim potion --dice 2")
    assert "Potion" not in t.items("Pim")


def test_a_new_character_rolls_hp_for_each_level_and_can_be_drained_of_them():
    t = table("new Pim --class thief --level 3 --stats 9,9,9,9,9,9 --bare --dice 2,5,1")
    assert (t["Pim"]["hp"], t["Pim"]["max_hp"]) == (12, 12)
    assert [t.do("drain Pim")["Pim"]["max_hp"] for _ in range(2)] == [11, 6]


@pytest.mark.parametrize("weapon", ["dagger", "maul"])
def test_the_free_weapon_is_one_handed_and_of_the_class(weapon):
    assert "free weapon" in table().refuses(f"new Odo --class cleric --weapon {weapon}")
    assert table("new Odo --class cleric --weapon club --bare").items("Odo")["Club"]["equipped"]


def test_a_first_spellbook_draws_on_levels_1_and_2():
    books = [table(f"{new('conjurer')} --seed {n}").play for n in range(6)]
    assert {p.book.spells[id_].level for p in books for id_ in p["Ysolde"].spells} == {1, 2}


@pytest.mark.parametrize(
    ("foe", "morale"),
    [
        ("goblin", 7),
        ("giant leech", 7),
        ("bugbear", 8),
        ("stone golem", 11),
        ("ghoul", 12),
        ("50 goblin --swarm", 7),
    ],
)
def test_morale_is_6_and_half_the_hd(foe, morale):
    play = table(new("warrior"), f"foe {foe}").play
    assert play.game.morale(play, play.foes[0]) == morale


def test_strength_that_is_lost_says_when_the_pack_is_now_too_heavy():
    t = table(new("thief"), "gain Pim anvil --load 9", "damage Pim 100", "recover Pim --dice 4,4")
    assert any(line.startswith("Pim's STR is now 8, for good, encumbered") for line in t.log)
