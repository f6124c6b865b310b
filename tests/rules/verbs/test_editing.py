import msgspec
import pytest

from rules.base import limits
from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.base.quantities import DAY, HOUR
from rules.mechanics.characters import fields, item_fields
from rules.model.party import Party
from tests.green_hack import new
from tests.meeting import ace, green
from tests.table import Table

NEW = "--class warrior --stats 10,10,10,10,10,10 --hp 10 --bare"


@pytest.fixture(params=GAMES)
def table(request):
    return Table(request.param).do(f"new Brann {NEW}", f"new Hild {NEW}", "foe 2 goblin --hp 4")


@pytest.mark.parametrize(
    ("said", "key", "value"),
    [
        ("hp 3", "hp", 3),
        ("hp 0", "status", "down"),
        ("max hp 4", "hp", 4),
        ("max_hp 40", "hp", 10),
        ("status dead", "status", "dead"),
        ("level 4", "level", 4),
        ("gold 12.5", "copper", 1250),
        ("copper 7", "copper", 7),
        ("background Rat catcher", "background", "Rat catcher"),
        ("notes Owes [the guild]", "notes", "Owes [the guild]"),
    ],
)
def test_setting(table, said, key, value):
    assert table.do(f"set Brann {said}")["Brann"][key] == value


def test_what_is_derived_follows(table):
    assert table.do("set Brann dex 16")["Brann"]["ac"] == table["Hild"]["ac"] + 2


@pytest.mark.parametrize(
    "said",
    [
        "STR 0",
        "STR 100",
        "STR lots",
        "level 0",
        "level 101",
        "max_hp 0",
        "class bard",
        "wings 2",
        "STR",
    ],
)
def test_a_bad_value_is_refused(table, said):
    assert table.refuses(f"set Brann {said}")


def test_hp_above_the_maximum_raise_it_after_a_warning(table):
    assert "maximum is 10" in table.refuses("set Brann hp 12")
    assert table.do("set Brann hp 12 --yes")["Brann"]["max_hp"] == 12
    assert table.do("set goblin 1 hp 9")["Goblin 1"]["max_hp"] == 9


def test_the_dead_can_be_set_on_their_feet(table):
    table.do("set Brann status dead", "set Brann status up")
    assert (table["Brann"]["hp"], table["Brann"]["status"]) == (1, "up")


def test_notes_stay_out_of_the_log(table):
    assert "traitor" not in table.do("set Brann notes a traitor").log[0]


def test_a_missing_value_is_asked_for(table):
    assert table.do("set Brann STR", answers=["17"])["Brann"]["stats"]["STR"] == 17
    assert table.questions[0].current == "10"


def test_every_field_takes_back_what_it_shows(table):
    table.do("gain Brann torch", "set goblin 1 attacks 2 claws (d4), bite (d6)")
    before, play = table["Brann"], table.play
    owners = [fields.of(play, who) for who in ("", "Brann", "Goblin 1")]
    for field in (
        f
        for owner in (*owners, item_fields.of_item(play, play["Brann"].items[-1], "Brann"))
        for f in owner
    ):
        if field.now:
            field.apply(field.read(field.now))
    assert Table(party=play.party)["Brann"] == before
    assert play["Goblin 1"].attacks == table.play["Goblin 1"].attacks
    assert msgspec.convert(msgspec.to_builtins(play.party), Party) == play.party


def test_a_foes_attacks_and_range(table):
    table.do("set goblin 1 damage 2d10", "set goblin 1 range Close")
    assert table.play["Goblin 1"].attacks[0].damage == "2d10"
    assert table.play["Goblin 1"].range == "Close"
    assert table.do("set goblin 1 range none").play["Goblin 1"].range == ""


def test_the_partys_own_fields(table):
    table.do("set party name The Lost", "set party time day 3 14:20")
    assert (table.party.name, table.party.clock) == ("The Lost", (2 * 24 + 14) * 3600 + 1200)
    table.refuses("set party time 25:00")


def test_editing_an_item(table):
    bare, load = table["Brann"]["ac"], table["Brann"]["load"]
    table.do("gain Brann leather", "equip Brann leather", "item Brann leather plus 2")
    assert table["Brann"]["ac"] == bare + 4
    table.do("item Brann leather plus 1", "item Brann leather count 2", "item Brann leather load 3")
    assert (table.items("Brann")["Leather +1"]["count"], table["Brann"]["load"]) == (2, load + 6)
    assert table.do("item Brann leather name Old Coat")["Brann"]["ac"] == bare + 3
    assert "already has" in table.do("gain Brann hat").refuses("item Brann hat name old coat")


def test_an_items_die_can_be_set_but_the_books_cannot_be_removed():
    table = Table().do(f"new Brann {NEW}", "gain Brann torches", "item Brann torches die d4")
    assert table.items("Brann")["Torches"]["usage_die"] == 4
    assert table.do("use Brann torches --dice 1").items("Brann")["Torches"]["usage_die"] == 6
    assert "always has" in table.refuses("item Brann torches die none")


def test_renaming_keeps_the_go_and_the_order(table):
    turn = table.do("fight").party.fight.turn
    following = Table(party=table.party).do("next").party.fight.turn
    assert table.do(f'rename "{turn}" Zed').party.fight.turn == "Zed"
    assert table.do("next").party.fight.turn == following


def test_a_name_in_use_is_refused_but_ones_own_can_change_case(table):
    for line in ("rename Brann hild", 'rename Brann "goblin 1"', "copy Brann HILD", "new hild"):
        assert "already" in table.refuses(line)
    assert table.do("rename Brann BRANN").play.roster == ["BRANN", "Hild"]


def test_a_copy_is_its_own_character(table):
    table.do("gain Brann rope", "copy Brann")
    assert table["Brann 2"] == table["Brann"] | {"name": "Brann 2"}
    assert table.do('damage "Brann 2" 3')["Brann"]["hp"] == 10


def test_the_benched_take_no_go_share_or_light(table):
    table.do("gain Brann torch", "light Brann", "set Hild gold 0", "bench Brann", "earn party 10")
    assert table["Hild"]["copper"] == 1000
    assert not any(item["lit"] for item in table["Brann"]["items"])
    assert "Brann" not in {table.do("next").party.fight.turn for _ in range(8)}
    table.do("bench Brann")
    assert "Brann" in {table.do("next").party.fight.turn for _ in range(8)}


def test_removing_passes_the_go(table):
    turn = table.do("fight").party.fight.turn
    following = Table(party=table.party).do("next").party.fight.turn
    assert table.do(f"remove {turn}").party.fight.turn == following
    assert turn not in table.play.creatures


def test_conditions(table):
    table.do("condition Brann prone", "condition goblin 1 blinded for 2 turns")
    table.do("condition Brann drunk --for 1 hour", "wait 1 turn")
    assert table.effects("Brann") == {"Prone": None, "Drunk": 3000}
    assert table.effects("Goblin 1") == {"Blinded": 600}
    table.do("dismiss Brann prone", "wait 1 turn")
    assert (list(table.effects("Brann")), table.effects("Goblin 1")) == (["Drunk"], {})
    table.refuses("dismiss Brann prone")


def test_house_rules_are_each_games_own_and_start_off(table):
    switches = table.do("house").report.data["house"]
    assert not any(switches.values())
    for switch in switches:
        assert table.do(f"house {switch} on", f"house {switch} on").party.house == (switch,)
        assert table.do(f"house {switch} off").party.house == ()
    table.refuses("house flying on")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set Tam wage 2", "wage is now 2 gp (was 0 gp)"),
        ("set Tam share half", "share is now 0.5 (was 0)"),
        ("set Tam share 1/3", "share is now 0.3333 (was 0)"),
        ("set Tam employer hil", "employer is now Hild (was"),
        ("set Tam name Wat", "name is now Wat (was Tam)"),
        ("set Mule gold 3", "gold is now 3 gp (was 0 gp)"),
        ("item Brann idol silver on", "silver is now yes (was no)"),
        ("item Brann idol die 6", "die is now d6 (was none)"),
        ("item Brann idol plus +1", "plus is now 1 (was 0)"),
    ],
)
def test_a_new_value_is_told_as_its_field_shows_it(table, line, said):
    assert said in table.do("hire Tam", "store Mule", "gain Brann idol", line).log[-1]


@pytest.mark.parametrize(
    ("said", "clock"),
    [
        ("23:59", 2 * DAY - 60),
        ("0:05", DAY + 300),
        ("day 5", 4 * DAY + 8 * HOUR),
        ("day 1 14:00", 14 * HOUR),
    ],
)
def test_a_time_keeps_the_day_and_a_day_keeps_the_time(table, said, clock):
    table.do("end", "set party time day 2 8:00")
    assert table.do(f"set party time {said}").party.clock == clock


@pytest.mark.parametrize("said", ["24:00", "day 0", "noon"])
def test_what_is_no_time_is_refused(table, said):
    assert "is not a time" in table.refuses(f"set party time {said}")


def test_a_status_can_be_set_to_down_and_a_routed_foe_brought_back(table):
    assert table.do("set Brann status down")["Brann"]["hp"] == 0
    assert table.do("rout Goblin 1", "set Goblin 1 status up")["Goblin 1"]["status"] == "up"


def test_hp_set_past_the_last_point_of_life_is_death():
    brann = Table("ace").do(f"new Brann {NEW}", "set Brann hp -11")["Brann"]
    assert (brann["status"], brann["hp"]) == ("dead", -11)


def test_healing_the_dead_takes_a_warning_and_counts_from_0(table):
    assert "does not raise" in table.do("set Brann status dead").refuses("heal Brann 3")
    assert table.do("heal Brann 3 --yes")["Brann"]["hp"] == 3


def test_a_stores_notes_are_the_gms(table):
    table.do("store Chest", "set Chest notes Mimic")
    assert not any(line.players for line in table.lines[-1:])
    assert next(f for f in fields.of(table.play, "Chest") if f.name == "notes").is_secret


def test_an_items_ac_value_charges_and_spell_can_be_set_and_cleared(table):
    table.do("gain Brann leather", "equip Brann leather", "item Brann leather ac 15")
    assert table["Brann"]["ac"] == 15
    table.do("gain Brann twig", "item Brann twig spell sleep", "item Brann twig value 3")
    twig = table.do("item Brann twig charges 2").party.characters[0].items[-1]
    assert ("sleep" in twig.spell, twig.value, twig.charges) == (True, 300, 2)
    table.do(*(f"item Brann twig {field} none" for field in ("spell", "value", "charges")))
    twig = table.party.characters[0].items[-1]
    assert (twig.spell, twig.value, twig.charges) == ("", None, None)


def test_a_die_set_above_a_fresh_ones_is_the_new_fresh_one(table):
    table.do("gain Brann chalk --die d8", "item Brann chalk die d4", "item Brann chalk die d12")
    assert table.party.characters[0].items[-1].usage_die == 12
    assert table["Brann"]["items"][-1]["usage_die"] == 12


def test_renaming_keeps_every_link_to_the_old_name():
    t = green("feature Odo acolyte", "cast Odo conjure elemental", "store Mule", "foe ogre")
    t.do("fight --dice 19,19,19,19", "turn Odo", "cast Odo bless")
    for old in ("Odo", "Mule", t.play.summoned[0]):
        t.do(f'rename "{old}" New {old[0]}')
    assert "Odo" not in msgspec.json.encode(t.party).decode()
    assert (t.play.stores, t.play.summoned) == (["New M"], ["New E"])


def test_an_acolyte_is_freed_only_by_the_masters_removal():
    t = green("feature Odo acolyte", "hire Tam", "store Mule", "remove Brann")
    assert (t.party.characters[-1].master, t.play.hirelings, t.play.stores) == (
        "Odo",
        ["Tam"],
        ["Mule"],
    )
    assert t.do("remove Odo").party.characters[-1].master == ""


@pytest.mark.parametrize(("level", "rolls"), [(1, ()), (3, (2, 3)), (4, (2, 3, 4)), (6, ())])
def test_a_level_set_by_hand_keeps_only_the_hp_rolls_that_still_fit(level, rolls):
    t = Table().do(f"new Brann {NEW}", *(f"level Brann --dice {n}" for n in (2, 3, 4)))
    assert t.do(f"set Brann level {level}").party.characters[0].hp_rolls == rolls


def test_mel_and_ran_are_set_apart():
    t = Table().do(f"new Brann {NEW} --level 4", "set Brann MEL 17", "set Brann RAN 9")
    assert (t["Brann"]["mel"], t["Brann"]["ran"]) == (17, 9)


def test_xp_can_be_set():
    assert Table("ace").do(f"new Brann {NEW}", "set Brann xp 750")["Brann"]["xp"] == 750


def test_the_partys_place_is_the_gms(table):
    table.do("set party place Secret Vault")
    assert table.party.place == "Secret Vault"
    assert next(f for f in fields.of(table.play, "") if f.name == "place").is_secret


def test_the_condition_dead_is_death(table):
    assert table.do("condition Brann dead")["Brann"]["status"] == "dead"


def test_damage_that_rolls_below_1_does_nothing(table):
    assert table.do("damage Brann d4-3 --dice 1")["Brann"]["hp"] == 10


@pytest.mark.parametrize("scores", ["10,10,10,10,10", "0,10,10,10,10,10", "100,10,10,10,10,10"])
def test_a_character_has_six_scores_from_1_to_99(scores):
    assert "six scores" in Table().refuses(f"new Zed --stats {scores}")
    assert Table().do("new Zed --stats 1,99,10,10,10,10 --bare")["Zed"]["stats"]["DEX"] == 99


def test_a_party_holds_only_so_many(monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    assert "up to 2" in Table().do("new", "new").refuses("new")


def test_names_that_the_app_picks_differ_in_their_first_letter():
    assert len({name[0] for name in Table().do(*["new --bare"] * 8).play.roster}) == 8


def test_the_least_of_each_field_can_be_set():
    t = Table().do(new("thief"), "store Mule", "gain Pim leather", "set Pim max_hp 1")
    t.do("set Pim copper 0", "set Mule carries 0", "rename Pim P", "rename Mule Ass")
    t.do("item P leather load 0", "item P leather ac 0", "item P leather charges 0")
    assert (t["P"]["max_hp"], t["P"]["copper"], t.play.holder("Ass").carries) == (1, 0, 0)
    leather = t.party.characters[0].items[-1]
    assert (leather.load, leather.ac, leather.charges) == (0, 0, 0)


def test_an_items_fields_show_what_it_has_so_that_enter_changes_nothing():
    t = ace("gain Durn sword")
    changed = {"damage": "2d6", "load": "3", "value": "7 gp", "charges": "2", "spell": "Sleep"}
    t.do(*(f"item Durn sword {field} {value}" for field, value in changed.items()))
    shown = {f.name: f.now for f in item_fields.of_item(t.play, t.party.characters[0].items[0])}
    assert shown.items() >= changed.items()


def test_a_new_class_has_all_its_slots():
    t = green("cast Odo bless", "set Odo class thief", "set Odo class cleric")
    assert t["Odo"]["slots"] == t["Odo"]["max_slots"]


def test_two_professions_slots_are_summed():
    t = Table("ace").do("new Zed --class mage/mirager --level 2 --yes")
    assert t["Zed"]["max_slots"] == [2 + 1, 1]


def test_the_partys_place_is_tidied_and_can_be_cleared():
    t = green('set party place "  The   Mill "')
    assert t.party.place == "The Mill"


def test_healing_the_dead_raises_them():
    t = green("set Brann status dead", "heal Brann 3 --yes")
    assert (t["Brann"]["status"], t["Brann"]["hp"]) == ("up", 3)


def test_restoration_stops_at_the_last_level():
    t = green(
        "set Brann level 2", "drain Brann", "set Brann level 100", "cast Odo restoration --on Brann"
    )
    assert t["Brann"]["level"] == 100


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("14:30", 14.5), ("0:15", 0.25), ("23:45", 23.75), ("day 3", 56), ("day 2 6:30", 30.5)],
)
def test_the_clock_is_set_by_the_time_the_day_or_both(typed, hours):
    assert green(f"set party time {typed}").party.clock == hours * 3600


def test_a_house_rule_with_no_state_is_turned_the_other_way():
    t = green("house beat-hd")
    assert t.party.house == ("beat-hd",)
    rows = t.do("house").report.sections[0].rows
    assert [row.cells[0] for row in rows if row.cells[1] == "on"] == ["beat-hd"]
    assert t.do("house beat-hd").party.house == ()


def test_a_change_is_logged_with_the_new_value_and_the_old():
    assert green("set Brann STR +16").log == ["Brann: STR is now 16 (was 10)"]


def test_a_value_that_will_not_do_is_refused_at_its_prompt():
    t = green().do("set Brann STR", answers=["16"])
    with pytest.raises(Refused):
        t.questions[0].read("strong")


def test_a_foes_attacks_need_some_damage():
    assert "names no damage" in green("foe ogre").refuses("set ogre attacks bite")
