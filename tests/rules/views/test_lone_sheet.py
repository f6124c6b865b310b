"""What a character's sheet shows, and what its entries spend and restore."""

from rules.views.creatures import character_sheet
from rules.views.lone import lone_sheet
from rules.views.lone_moves import is_alone
from tests.green_hack import new, table, wield
from tests.meeting import ace, green
from tests.rules.games.ace.heroes import hero


def sheet(t):
    return lone_sheet(t.play, t.play.characters[0])


def by_name(entries):
    return {entry.name: entry for entry in entries}


def test_the_number_to_hit_counts_the_weapon_and_ac_stands_apart():
    s = sheet(table(new("warrior"), *wield("Brann", "sword +1"), *wield("Brann", "leather")))
    assert {entry.name: entry.value for entry in s.numbers} == {"MEL": "14", "RAN": "13"}
    assert (s.ac.value, s.xp) == ("9", None)
    assert sheet(hero().do("xp Kael 30")).xp == 30


def test_the_foes_number_is_the_one_last_called():
    t = table(new("warrior"))
    assert sheet(t).foe.value == "?"
    assert sheet(t.do("fight", "attack Brann --hd 3")).foe.value == "3"


def test_each_level_has_its_own_slots_and_spells():
    t = table(new("conjurer", 2, "sleep", "knock"), "slot Ysolde 2 --spend")
    first, second = sheet(t).levels
    assert [spell.name for spell in second.spells] == ["Knock"]
    assert (first.slots.pips, first.slots.is_spent, first.slots.restore) == ((2, 2), False, None)
    assert (second.slots.pips, second.slots.is_spent, second.slots.spend) == ((0, 1), True, None)
    assert first.slots.spend.args == {"who": "Ysolde", "level": "arcane 1", "spend": True}
    assert second.slots.restore.args == {"who": "Ysolde", "level": "arcane 2"}
    assert second.spells[0].is_spent


def test_a_spell_is_marked_as_memorised_or_at_will_and_one_at_will_is_never_spent():
    t = table(new("conjurer", 4, "sleep", "shield"), "memorise Ysolde sleep")
    spells = by_name(sheet(t.do(*["slot Ysolde 1 --spend"] * 4)).levels[0].spells)
    marks = {name: (spell.value, spell.is_spent) for name, spell in spells.items()}
    assert marks == {"Detect Magic": ("∞", False), "Sleep": ("*", True), "Shield": ("", True)}


def test_a_priest_is_shown_the_ranks_within_reach_and_a_mage_every_spell_learned():
    def ranks(t):
        return {spell.level for spell in character_sheet(t.play, t.play["Kael"]).spells}

    assert (ranks(hero(profession="priest")), ranks(hero(profession="priest", level=3))) == (
        {1},
        {1, 2},
    )
    assert ranks(hero(profession="mage").do("learn Kael fireball --yes")) == {1, 3}


def test_a_limited_ability_is_either_to_spend_or_to_restore():
    t = table(new("warrior"))
    ready = by_name(sheet(t).abilities)["Second Wind"]
    assert (ready.pips, ready.restore, ready.spend.args["spend"]) == ((1, 1), None, True)
    spent = by_name(sheet(t.do("ready Brann second wind --spend")).abilities)["Second Wind"]
    assert (spent.pips, spent.is_spent, spent.spend, spent.restore.verb) == (
        (0, 1),
        True,
        None,
        "ready",
    )


def supply(t, name):
    entry = by_name(sheet(t).supplies)[name]
    restored = entry.restore and (entry.restore.args["field"], entry.restore.args["value"])
    return entry.value, entry.pips, restored


def test_restoring_a_supply_gives_back_one_die_size_up_to_its_first():
    t = table(new("thief"), "gain Pim preserved rations")
    assert supply(t, "Preserved Rations") == ("d8", (3, 3), None)
    t.do(*["use Pim rations --spend"] * 2)
    assert supply(t, "Preserved Rations") == ("d4", (1, 3), ("die", "d6"))


def test_restoring_a_supply_gives_back_one_charge_or_one_unit():
    t = hero().do("gain Kael Orb --charges 1", "gain Kael arrows --count 20")
    assert supply(t, "Orb") == ("1 charge", None, ("charges", "2"))
    assert supply(t, "Arrows") == ("x20", None, ("count", "21"))
    assert not by_name(sheet(t).supplies)["Orb"].is_spent
    assert by_name(sheet(t.do("use Kael Orb --spend")).supplies)["Orb"].is_spent


def test_a_torch_is_lit_and_then_put_out():
    t = hero().do("gain Kael torch")
    assert sheet(t).supplies[0].use.verb == "light"
    assert sheet(t.do("light Kael")).supplies[0].use.verb == "douse"


def test_a_stats_working_is_shown_once_something_has_changed_it():
    t = ace("cast Sael strength --on Durn --dice 3")
    strength, dexterity, *_ = character_sheet(t.play, t.play["Durn"]).scores
    assert (strength.value, strength.modifier, bool(strength.working)) == (13, "+1", True)
    assert (dexterity.value, dexterity.working) == (10, "")


def test_a_character_is_alone_with_no_friend_and_no_follower():
    t = green("bench Odo")
    assert not is_alone(t.play)
    assert is_alone(t.do("bench Ysolde").play)
    assert not is_alone(t.do("hire Tam").play)


def test_the_quick_key_is_for_the_feature_wanted_in_a_fight():
    def quick(*made):
        return [m.offer.args["name"] for m in sheet(table(new(*made))).moves if m.id == "quick"]

    assert (quick("warrior"), quick("conjurer", 8), quick("thief")) == (
        ["Second Wind"],
        ["Blood Sacrifice"],
        [],
    )
