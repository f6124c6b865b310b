"""Playing an adventure through its verbs, on a save."""

import json
from random import Random
from unittest import mock

import pytest

from rules.base.errors import Refused
from rules.base.quantities import HOUR, TURN
from rules.engine.game import Play
from rules.engine.port import Asked
from rules.engine.registry import game_for, printed_book
from rules.mechanics.adventure import places, tables
from rules.readers.adventure.shipped import example_path
from rules.verbs import choices
from rules.verbs.call import read_line
from rules.verbs.solo import _room_markdown
from saves.home import Home
from saves.session import Session
from tests.campaign import Campaign
from tests.meeting import ace, green
from tgh_tui.cli.verbs import VERBS

TOWER = """\
# Tower

## 1. Gate

> Ivy hides the hinges.

Up to the [[Hall]].

## 2. Hall

> Smoke hangs under the beams.

3 goblins and 1d4 more goblins play dice.

### Treasure

- 2d6 x 10 gp
- Opal (80 gp)

## 3. Roof

Gale Hag: AC 6 [13], HD 9 (60hp), Att 3 × claw (2d8), ML 12

## Wandering monsters

2-in-6 every 3 turns.

1. 1d4 goblins with [[Pockets]]
2. A draught

## Pockets

1. 2d6 sp
2. [[Pockets]] and [[Pockets]]
"""
WIN = ("damage goblins 99", "end")


@pytest.fixture(params=[green, ace])
def c(request, tmp_path):
    campaign = Campaign(Home(tmp_path / "home"), request.param().party)
    campaign.file, campaign.hero = tmp_path / "tower.md", campaign.save.load().characters[0].name
    campaign.file.write_text(TOWER, "utf-8")
    campaign.do(f"adventure {campaign.file}")
    return campaign


def saved(c):
    return Session(Home(c.home.root), VERBS).load()


def said(report):
    return "\n".join(line.text for line in report.lines)


def refusal(c, line):
    with pytest.raises(Refused) as refused:
        c.do(line)
    return str(refused.value)


def answering(c, line, *answers):
    call = read_line(f"{line} --seed 1", VERBS, attended=True)
    for answer in answers:
        with pytest.raises(Asked):
            c.session.run(call)
        call.port.answer(answer)
    return c.session.run(call)


def test_foes_and_a_subheadings_treasure_come_once_and_undo_gives_them_back(c):
    before = saved(c)
    c.do("go hall", "meet --dice 2", f"take {c.hero} --dice 7")
    after = saved(c)
    assert (len(after.foes), after.clock, after.place) == (5, before.clock, "2. Hall")
    assert after.characters[0].copper - before.characters[0].copper == 7000
    c.do(*WIN, "go 1", "go 2")
    assert "met already" in refusal(c, "meet")
    c.do("go treasure")
    assert "taken already" in refusal(c, f"take {c.hero}")
    c.do(*["undo"] * 6, f"take {c.hero}")


def test_what_is_unticked_stays_and_what_is_changed_is_used(c):
    c.do("go 2")
    answering(c, "meet", (0, -1), "2 × Goblin")
    assert len(saved(c).foes) == 2
    c.do(*WIN)
    answering(c, f"take {c.hero}", (1, -1), "Opal (5 gp)")
    assert saved(c).characters[0].items[-1].value == 500
    left = c.do("adventure").data
    assert (left["foes"], left["treasure"]) == (["1d4 more goblins"], ["2d6 x 10 gp"])


def test_the_time_to_a_check_runs_on_from_place_to_place_and_a_hit_stops_the_wait(c):
    began = saved(c).clock
    assert "d6" not in said(c.do("wait 5 turns")) + said(c.do("go 1", "wait 2 turns"))
    assert "No wanderers: d6 [3]" in said(c.do("go 2", "wait --dice 3"))
    assert "4 goblins with 9 sp" in said(c.do("wait 1 week --dice 6,2,1,4,1,9"))
    assert saved(c).clock == began + 14 * TURN
    c.do("meet")
    assert len(saved(c).foes) == 4
    assert "d6" not in said(c.do("end", "leave", "wait 1 day"))


def test_sleep_that_is_cut_short_heals_nobody_but_a_hit_at_the_last_moment_costs_nothing(c):
    c.do("go 1", f"damage {c.hero} 20")
    before = saved(c)
    assert c.do("sleep --dice 1,2").data["interrupted"]
    assert (saved(c).clock - before.clock, saved(c).characters[0].hp) == (HOUR // 2, 80)
    c.do(f"sleep --dice {'6,' * 15}1,2")
    assert saved(c).characters[0].hp > 80


@pytest.mark.parametrize("verb", ["rest", "sleep"])
def test_a_rest_that_is_cut_short_ends_by_saying_that_it_gave_nothing(c, verb):
    last = c.do("go 1", f"{verb} --dice 1,2").lines[-1]
    assert (last.text, last.players) == (f"The {verb} is cut short, and gives nothing", "")
    assert "gives nothing" not in said(c.do("wait 1 day --dice 1,2"))


def test_an_edit_shows_at_once_and_a_renamed_heading_keeps_its_past(c):
    c.do("go 2", "meet", *WIN)
    c.file.write_text(TOWER.replace("2. Hall", "2. 大厅").replace("Smoke", "Fog"), "utf-8")
    assert c.do("show --players").data["read_aloud"] == ["Fog hangs under the beams."]
    assert "2. 大厅 have been met" in refusal(c, "meet")


def test_a_party_plays_on_without_the_file_and_finds_it_again_when_it_has_moved(c):
    c.do("go 2", "meet", *WIN)
    moved, began = c.file.rename(c.file.with_name("moved.md")), saved(c).clock
    assert "tower.md is missing" in said(c.do("wait 6 turns"))
    assert saved(c).clock == began + HOUR
    assert "missing" in refusal(c, "go 1")
    assert "tower" not in json.dumps(c.do("show --players").data)
    c.do(f"adventure {moved}", "adventure example", "go 2", f"adventure {moved}", "go 2")
    assert "met already" in refusal(c, "meet")


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"", "empty"), (b"PK\3\4\0\0\0\1" * 9, "text"), (b"word " * 500_000, "Split the file")],
    ids=["empty", "binary", "huge"],
)
def test_an_odd_file_is_refused_and_changes_nothing(c, content, why):
    before, odd = saved(c), c.file.with_name("odd.md")
    odd.write_bytes(content)
    assert why in refusal(c, f"adventure {odd}")
    assert saved(c) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("title", ["龙之塔", "Mill 凑兼鞠底", "Café 地下城", "Tour d’été"])
def test_a_title_survives_any_usual_encoding(c, encoding, title):
    example = example_path("green-hack").read_text("utf-8").partition("\n")[2]
    for rest in ("## 1. Gate", TOWER.partition("\n")[2], example[:900], example):
        c.file.write_bytes(f"# {title}\r\n\r\n{rest}".encode(encoding))
        assert c.do("adventure").data["title"] == title


def test_tables_that_roll_each_other_are_stopped(c):
    assert "were stopped" in said(c.do(f"table pockets --dice {','.join('2' * 30)}"))


def test_homebrew_and_pasted_tables(c):
    c.home.homebrew_folder.mkdir(exist_ok=True)
    (c.home.homebrew_folder / "inns.md").write_text("# Inns\n\n1. The Eel\n2. The Ox\n", "utf-8")
    assert c.do("adventure --close", "table inns --dice 2").data["result"] == "The Ox"
    assert "No problems" in said(c.do("check"))
    for pasted in ("1. Rain\n2. 1d4 goblins\n", "1. Rain 2. 1d4 goblins"):
        assert c.do(f"table {pasted} --dice 2,3").data["foes"] == ["3 goblins"]
    assert c.do("table pasted --dice 1").data["result"] == "Rain"


def test_players_see_the_read_aloud_text_of_where_they_are_and_nothing_else(c):
    planted = TOWER
    for word in ("Tower", "Hall", "play dice", "Opal", "draught", "Pockets", "monsters", "Gale"):
        planted = planted.replace(word, f"{word} Zq")
    c.file.write_text(planted.replace("Ivy", "Zq"), "utf-8")
    steps = [f"adventure {c.file}", "go 2", "table wandering --dice 2", "wait 6 turns --dice 6,6"]
    steps += [f"earn {c.hero} 5", "note Hello --players"]
    for step in (*steps, "rest --dice 1,2", "ask Is Zq here?", "meet", "end", "go 3", "meet"):
        seen = json.dumps(c.do(step, "show --players").data).lower()
        assert not any(word in seen for word in ("zq", "goblin", "wander", "tower", "check")), step
        assert ("smoke" in seen) == saved(c).place.startswith("2.")
    for export in ("--format markdown", "--format html", "--log", "--journal"):
        assert "Zq" not in c.do(f"export {export}").document


def test_threats_puts_the_killer_first(c):
    c.do(*(f"set {each.name} hp 8" for each in saved(c).characters))
    first, second = c.do("threats").data["places"]
    assert (first["place"], first["danger"], second["place"]) == ("3. Roof", "deadly", "2. Hall")


def test_check_lists_what_was_recognised_and_what_was_nearly(c):
    c.file.write_text(TOWER.replace("[[Hall]]", "[[Attic]]"), "utf-8")
    text = said(c.do(f"check {c.file}"))
    assert "treasure: 2d6 x 10 gp and Opal (80 gp)" in text
    assert "2-in-6 every 3 turns" in text
    assert 'line 7: No heading matches the link to "Attic"' in text


def test_the_example_is_copied_but_over_nothing(c):
    assert "there already" in refusal(c, f"adventure --copy {c.file}")
    copy = c.file.with_name("mine.md")
    assert c.do(f"adventure --copy {copy}", f"check {copy}").data["findings"] == []


@pytest.mark.parametrize(
    ("odds", "roll", "answer"),
    [
        ("even", 10, "Yes, and more so"),
        ("even", 50, "Yes, but…"),
        ("even", 51, "No, but…"),
        ("Likely", 51, "Yes"),
        ("very-unlikely", 40, "No"),
        ("30%", 98, "No, and more so"),
    ],
)
def test_the_oracle(c, odds, roll, answer):
    data = c.do(f"ask Is it locked? --odds {odds} --dice {roll}").data
    assert (data["answer"], data["twist"]) == (answer, None)
    assert c.do("ask Again? --dice 33,46").data["twist"] == "It is alive"


def test_a_delve_keeps_its_rooms(c):
    c.do("delve --dice 5", "delve --dice 1", "go 1", "meet")
    party = saved(c)
    assert (len(party.adventure.rooms), bool(party.foes)) == (2, True)


@pytest.mark.parametrize("level", [0, 1, 5, 9])
def test_a_rolled_room_is_read_back_with_the_foes_and_treasure_that_were_rolled(c, level):
    c.do(*(f"set {each.name} level {level or 1}" for each in saved(c).characters))
    c.do("note Alone" if level else "bench " + c.hero)
    play = c.session.play()
    play.port.random = Random(level).random
    solo = places.solo_tables(play)
    rolls = [tables.Rolling(play, solo, solo.table("rooms")) for _ in range(250)]
    rooms = places.solo_tables(play, tuple(_room_markdown(*pair) for pair in enumerate(rolls, 1)))
    for rolling, key in zip(rolls, list(rooms.headings)[1:], strict=False):
        place = rooms.place(key)
        assert [(f.count, f.name) for f in place.foes] == [
            (f.count, f.name) for f in rolling.foes
        ], rolling.text
        assert [t.text.lower() for t in place.treasure] == [*map(str.lower, rolling.treasure)]


def test_progress_survives_a_hand_edit_and_a_name_with_odd_spaces(c):
    odd = c.file.rename(c.file.with_name("my  tower.md"))
    c.do(f'adventure "{odd}"', "go 2", "meet", *WIN, "delve --yes --dice 1")
    before = saved(c)
    c.edit_file("max_hp =", "Max-HP =")
    assert saved(c) == before
    c.do(f'adventure "{odd}"', "go 2")
    assert "met already" in refusal(c, "meet")


def test_foes_left_standing_are_there_to_meet_again(c):
    c.do("go 2", "meet --dice 2", "damage Goblin 1 99", "go 1", "adventure example", "end")
    c.do(f"adventure {c.file}", "go 2")
    assert c.do("adventure").data["foes"] == ["2 × Goblin", "2 × Goblin"]
    c.do("meet")
    assert len(saved(c).foes) == 4
    assert "met already" in refusal(c, "meet")
    c.do("damage Goblin 1 99", "damage Goblin 2 99", "end", "meet")
    assert len(saved(c).foes) == 2
    c.do("fight", "morale --dice 12" if saved(c).game == "ace" else "damage goblins 99", "end")
    assert "met already" in refusal(c, "meet")


@pytest.mark.parametrize("c", [ace], indirect=True)
def test_helpless_foes_who_count_as_defeated_are_not_met_again(c):
    c.do("go 3", "meet", 'condition "Gale Hag" paralysed')
    answering(c, "end", True)
    assert "met already" in refusal(c, "meet")


@pytest.mark.parametrize("c", [ace], indirect=True)
@pytest.mark.parametrize("state", ["paralysed for 1 round", "paralysed for 5 rounds"])
def test_foes_helpless_in_a_spells_last_round_can_count_as_defeated(c, state):
    c.do("foe 2 goblin", "fight", f"condition goblins {state}")
    assert "XP for 2 x Goblin at 8" in said(answering(c, "end", True))


def test_fleeing_does_not_clear_a_solo_room(c):
    c.do("delve --dice 5", "meet")
    met = [foe.name for foe in saved(c).foes]
    c.do("end", "meet")
    assert [foe.name for foe in saved(c).foes] == met


def test_taking_treasure_while_down_gets_one_warning(c):
    report = c.do("go 2", f"set {c.hero} hp 0", f"take {c.hero}")
    assert said(report).count(f"Overruled: {c.hero} is") == 1


def test_taking_treasure_under_the_noses_of_foes_is_asked_about(c):
    for line, kind, text in (
        ("go 2", "several", f"{c.hero} takes"),  # the warning is the log line shown with it
        ("meet", "confirm", "Foes are still here: Goblin ×"),
    ):
        c.do(line)
        with pytest.raises(Asked) as asked:
            answering(c, f"take {c.hero}")
        assert asked.value.question.kind == kind
        assert asked.value.question.text.startswith(text)
    assert "Foes are still here" in said(c.do(f"take {c.hero}"))
    c.do("undo", "condition goblins asleep")
    assert "still here" not in said(answering(c, f"take {c.hero} --all"))


def hit_points(c):
    return [(foe.hp, foe.max_hp) for foe in saved(c).foes]


@pytest.mark.parametrize(("hours", "hp"), [(23, 35), (24, 60)])
def test_a_survivor_keeps_its_wounds_for_a_day(c, hours, hp):
    c.do("go 3", "meet", 'damage "Gale Hag" 25', "end", "leave", f"wait {hours} hours")
    c.do("go 3", "meet")
    assert hit_points(c) == [(hp, 60)]


def test_each_survivor_comes_back_as_it_was_left(c):
    c.do("go 2", "meet --dice 2", "damage Goblin 1 99")
    c.do(*(f"set Goblin {n} max_hp {10 * n}" for n in (2, 5)), "set Goblin 5 hp 7")
    left = hit_points(c)[1:]
    c.do("end", "meet", "end", "meet")
    assert hit_points(c) == left


@pytest.mark.parametrize("c", [ace], indirect=True)
def test_a_survivor_does_not_keep_the_hp_of_another_shape(c):
    c.file.write_text("# Moor\n\n## 1. Cairn\n\n1 werewolf waits.\n", "utf-8")
    c.do("go 1", "meet", "feature Werewolf change", "fight", "wait 3 rounds --yes")
    assert hit_points(c) == [(17, 17)]
    c.do("end", "meet")
    assert hit_points(c) == [(9, 9)]


@pytest.mark.parametrize("c", [ace], indirect=True)
@pytest.mark.parametrize(("wounds", "hp"), [(5, 4), (12, 1)])
def test_a_survivor_keeps_the_wounds_of_another_shape(c, wounds, hp):
    c.file.write_text("# Moor\n\n## 1. Cairn\n\n2 werewolves wait.\n", "utf-8")
    c.do("go 1", "meet", "feature Werewolf 1 change", "fight", "wait 3 rounds --yes")
    c.do(f"damage Werewolf 1 {wounds}", "set Werewolf 2 max_hp 20", "set Werewolf 2 hp 18")
    assert hit_points(c) == [(17 - wounds, 17), (18, 20)]
    c.do("end", "meet")
    assert hit_points(c) == [(hp, 9), (18, 20)]


def test_a_check_that_falls_due_in_a_fight_is_made_after_it_and_the_next_keeps_its_time(c):
    began = saved(c).clock
    c.do("go 1", "wait 2 turns", "fight", "wait 15 minutes", "end")
    assert "No wanderers" in said(c.do("wait 1 minute --dice 6"))
    c.do(f"wait {began + 6 * TURN - saved(c).clock - 1} seconds --dice 1")
    assert "something comes" in said(c.do("wait 1 second --dice 1"))


def test_a_chance_of_none_makes_no_checks(c):
    c.file.write_text(TOWER.replace("2-in-6", "0-in-6"), "utf-8")
    assert "wanderers" not in said(c.do("go 1", "wait 1 day"))


def test_progress_is_not_shared_by_two_files_with_one_title(c):
    twin = c.file.with_name("twin.md")
    twin.write_text(TOWER, "utf-8")
    c.do("go 2", "meet", *WIN, f"adventure {twin}", "go 2", "meet")
    assert saved(c).foes


@pytest.mark.parametrize("c", [green], indirect=True)
def test_a_swarm_that_outlasts_a_fight_goes_back_to_its_place(c):
    c.do("go 2", "meet --dice 2", "swarm goblins", "end", "meet")
    assert len(saved(c).foes) == 5


@pytest.mark.parametrize("c", [green], indirect=True)
def test_a_wounded_swarm_goes_back_the_smaller(c):
    c.do("go 2", "meet --dice 2", "swarm goblins")
    c.do('set "Goblin Swarm" max_hp 10', 'set "Goblin Swarm" hp 4', "end", "meet")
    assert len(saved(c).foes) == 2


def test_the_wandering_table_is_that_of_the_place(c):
    wing = "## {0}\n\n### {1}. Room\n\nBare.\n\n### Wandering monsters\n\n1. {0} wind\n2. Rain\n\n"
    wings = wing.format("East", 1) + wing.format("West", 2)
    c.file.write_text(f"# Keep\n\n{wings}", "utf-8")
    for name in ("wandering", "random", "wandering monsters"):
        assert c.do("go 2", f"table {name} --dice 1").data["result"] == "West wind"


def test_going_on_marks_the_place_and_leaves_what_was_rolled_behind(c):
    c.do("go 1", "table wandering --dice 1,2,1,7", "go 3")
    now = saved(c).adventure
    assert (now.foes, now.treasure, now.rolled) == ((), (), "")
    assert [key for key, record in now.places.items() if record.visited] == ["1-gate", "3-roof"]


def test_an_adventure_that_is_put_aside_takes_its_place_with_it(c):
    c.do("go 2", f"adventure {c.file}")
    assert saved(c).place == "2. Hall"
    c.do("adventure --close")
    assert (saved(c).place, saved(c).adventure) == ("", None)
    c.do(f"adventure {c.file}")
    assert "in no place" in refusal(c, "meet")


def test_the_time_spent_runs_from_coming_in_and_not_from_the_last_move(c):
    c.do("wait 1 hour", "go 1")
    came_in = saved(c).clock
    c.do("wait", "go 3")
    assert saved(c).adventure.entered == came_in


def test_rolled_treasure_is_offered_first_and_taken_once(c):
    c.do("go 2", "table pockets --dice 1,7")
    before = saved(c).characters[0].copper
    answering(c, f"take {c.hero}", (0,))
    assert (saved(c).characters[0].copper - before, saved(c).adventure.treasure) == (70, ())
    assert c.do("adventure").data["treasure"] == ["2d6 x 10 gp", "Opal (80 gp)"]


def test_what_was_rolled_is_met_once_and_is_left_behind_with_the_place(c):
    c.do("go 1", "table wandering --dice 1,2,1,7", "meet", *WIN)
    assert "not written anywhere" in refusal(c, "meet")
    c.do("leave")
    assert (saved(c).place, saved(c).adventure.treasure) == ("", ())


def test_a_retyped_count_keeps_the_adventures_own_creature(c):
    c.do("go 3")
    answering(c, "meet", (0, -1), "2 gale hags")
    assert [foe.max_hp for foe in saved(c).foes] == [60, 60]


def test_a_delve_does_not_put_an_adventure_aside_unwarned(c):
    assert "would put aside" in said(c.do("go 1", "delve"))


@pytest.mark.parametrize("line", ["rest", "wait 1 hour"])
def test_wanderers_cut_a_rest_short_and_players_read_only_how_long_it_was(c, line):
    began = saved(c).clock
    report = c.do("go 1", f"{line} --dice 1,2")
    assert (report.data["interrupted"], saved(c).clock - began) == (True, 3 * TURN)
    assert report.lines[0].players.endswith("for 30m")


def test_each_delve_takes_a_turn_and_numbers_its_room(c):
    began = saved(c).clock
    c.do("delve --dice 6", "delve --dice 6")
    assert (saved(c).clock - began, saved(c).place[:2]) == (2 * TURN, "2.")
    assert "still in a fight" in said(c.do("foe goblin", "delve --dice 6"))


def test_wanderers_can_stop_a_delve_at_the_door(c):
    c.do("delve --dice 6")
    for _ in range(2):
        c.do("delve --dice 1")
    assert len(saved(c).adventure.rooms) < 3


def test_a_retyped_creature_is_met_in_place_of_the_written_one(c):
    c.do("go 3")
    answering(c, "meet", (0, -1), "2 goblins")
    assert [foe.kind for foe in saved(c).foes] == ["Goblin"] * 2


@pytest.mark.parametrize(("roll", "yes"), [(50, True), (51, False)])
def test_the_oracle_says_yes_up_to_even_odds(c, roll, yes):
    assert c.do(f"ask Is it locked --dice {roll}").data["yes"] == yes


def test_what_was_rolled_stays_behind_in_its_place(c):
    c.do("go gate", "table wandering --dice 1,2,1,5")
    rolled = saved(c).adventure
    assert rolled.rolled and rolled.foes and rolled.treasure
    c.do("go roof")
    left = saved(c).adventure
    assert (left.rolled, left.foes, left.treasure) == ("", (), ())


@pytest.mark.parametrize("rounds", [0, 2])
def test_a_check_that_fell_due_in_a_fight_is_made_a_round_after_it(c, rounds):
    each = 60 if saved(c).game == "green-hack" else 10
    c.do(
        "go gate",
        f"wait {3 * TURN - each} seconds",
        "fight",
        f"wait {rounds * each + 1} seconds",
        "end",
    )
    assert "wanderers" not in said(c.do(f"wait {each - 1} seconds --dice 6"))
    c.do("undo")
    assert "No wanderers" in said(c.do(f"wait {each} seconds --dice 6"))


def test_the_solo_tables_suit_the_living():
    def level(t):
        with mock.patch("rules.readers.adventure.shipped.solo_tables") as tables:
            places.solo_tables(t.play)
        return tables.call_args.args[1]

    assert level(green("set Brann status dead")) == (10 + 10) // 4


def test_a_table_that_leads_to_itself_stops_at_twenty_deep(c):
    c.file.write_text(TOWER + "\n## Loop\n\n1. a [[Loop]]\n2. a [[Loop]]\n", "utf-8")
    assert c.do("table loop").data["result"] == "a " * tables.DEEPEST + "Loop"


def test_a_heading_whose_number_is_now_shared_gives_its_progress_to_neither(c):
    c.do("go gate", "go roof")
    c.file.write_text(TOWER.replace("## 1. Gate", "## 1. Door\n\nShut.\n\n## 1. Porch"), "utf-8")
    assert [p["name"] for p in c.do("adventure").data["places"] if p["visited"]] == ["3. Roof"]


def test_check_names_the_game_whose_creatures_it_knows(c, tmp_path):
    path = tmp_path / "mill.md"
    path.write_text("# Cellar\n\n2 gnolls\n")
    assert f"those of {printed_book(saved(c).game).about.title}." in said(c.do(f"check {path}"))


def test_a_table_is_found_by_its_whole_name_as_this_places_or_as_the_one_pasted(c):
    c.file.write_text(TOWER + "\n## Random\n\n1. Rain\n2. Rain\n", "utf-8")
    c.do("go gate")
    names = [c.do(f"table {said}").data["table"] for said in ("wandering", "random", "pock")]
    assert names == ["Wandering monsters", "Random", "Pockets"]
    c.do('table "1. Heads\n2. Heads"')
    assert c.do("table pasted").data["result"] == "Heads"


def test_a_roll_of_no_foes_brings_none(c):
    c.file.write_text(TOWER + "\n## Few\n\n1. 1d4-1 goblins\n2. 1d4-1 goblins\n", "utf-8")
    assert c.do("table few --dice 1,1").data["foes"] == []


def test_a_foe_brings_its_description_and_is_offered_its_own_spells_first(c):
    c.file.write_text("# Hut\n\nHag (#:1, AC:12, HP:11) Spells: *web*, *sleep*.\n", "utf-8")
    c.do(f"adventure {c.file}", "go Hut", "meet")
    assert saved(c).foes[0].notes.endswith("Spells: web, sleep.")
    assert "#" not in saved(c).foes[0].notes
    offered = choices.known_spells(Play(game_for(saved(c)), saved(c)), {"who": "Hag"})
    assert [option.value.name for option in offered[:2]] == ["Sleep", "Web"]


def test_what_was_rolled_stays_behind_when_the_party_moves_on(c):
    c.do("go 1", "table wandering --dice 1,2,1,5")
    rolled = saved(c).adventure
    assert ([group.count for group in rolled.foes], rolled.treasure) == (["2"], ("5 sp",))
    c.do("go 3")
    moved = saved(c).adventure
    assert (moved.rolled, moved.foes, moved.treasure) == ("", (), ())


def test_survivors_of_one_fight_outlast_another_in_the_same_place(c):
    c.do("go 2")
    answering(c, "meet", (0,))
    c.do("damage goblin 1 99", "end")
    answering(c, "meet --dice 4", (1,))
    c.do(*WIN)
    assert c.do("adventure").data["foes"] == ["2 × Goblin"]


def test_a_place_that_is_renumbered_keeps_what_was_met_there(c):
    c.do("go hall", "meet", *WIN)
    c.file.write_text(TOWER.replace("## 2. Hall", "## 12. Hall"), "utf-8")
    assert "met already" in refusal(c, "meet")


def test_another_adventure_does_not_inherit_the_progress_of_one_that_is_gone(c):
    c.do("go hall", "meet", *WIN)
    other = c.file.with_name("keep.md")
    other.write_text(TOWER.replace("# Tower", "# Keep"), "utf-8")
    c.file.unlink()
    c.do(f"adventure {other}", "go hall")
    assert c.do("adventure").data["foes"] == ["3 goblins", "1d4 more goblins"]


def test_survivors_go_back_to_an_adventure_that_was_put_aside_in_the_fight(c):
    c.do("go roof", "meet", "adventure --close", "end", f"adventure {c.file}", "go roof", "meet")
    assert [foe.name for foe in saved(c).foes] == ["Gale Hag"]


def test_rolled_foes_wait_through_a_roll_that_brings_none(c):
    c.do("go 1", "table wandering --dice 1,2,1,5", "table wandering --dice 2", "meet")
    assert len(saved(c).foes) == 2


def test_checks_go_on_among_foes_until_initiative_is_rolled(c):
    c.do("go roof", "meet")
    assert "No wanderers" in said(c.do("wait 3 turns --dice 6"))


def test_time_in_a_place_with_no_wanderers_does_not_bring_the_next_check_nearer(c):
    safe = "# Both\n\n## Town\n\n### 9. Inn\n\nBeds.\n\n" + TOWER.replace("# ", "## ")
    c.file.write_text(safe, "utf-8")
    c.do("go inn", "wait 2 turns", "go gate")
    assert "d6" not in said(c.do("wait 2 turns"))
    assert "No wanderers" in said(c.do("wait 1 turn --dice 6"))


def test_a_place_is_reached_by_its_link_or_from_a_list(c):
    assert c.do("go #2-hall").data["place"] == "2. Hall"
    assert answering(c, "go", "3-roof").data["place"] == "3. Roof"


def test_a_table_is_rolled_by_its_link(c):
    assert c.do("table #pockets --dice 1,7").data["treasure"] == ["7 sp"]


def test_each_kind_of_survivor_waits_as_itself(c):
    c.file.write_text("# Hall\n\n2 goblins and 2 imps.\n\nImp: AC 5, HD 1, hp 4", "utf-8")
    c.do("go hall", "meet", "fight", "damage goblins 99", "damage imp 1 99", "end", "meet")
    assert [foe.kind for foe in saved(c).foes] == ["Imp"]


def test_returning_to_an_adventure_keeps_one_record_of_it(c):
    c.do("go 2", "adventure example", f"adventure {c.file}")
    assert len(saved(c).past_adventures) == 1


def test_treasure_that_rolls_to_nothing_is_not_offered(c):
    assert c.do("table 1. d4-1 gp 2. d4-1 gp --dice 1,1").data["treasure"] == []


def test_dice_that_bring_no_foes_add_none(c):
    c.file.write_text("# Hall\n\n1d4-1 goblins wait.", "utf-8")
    c.do("go hall", "meet --dice 1")
    assert not saved(c).foes


def test_what_is_retyped_as_nothing_stays_in_the_place(c):
    c.do("go 2", "meet", *WIN)
    answering(c, f"take {c.hero}", (0, 1, -1), "", "Opal (80 gp)")
    assert c.do("adventure").data["treasure"] == ["2d6 x 10 gp"]


def rewrite(c, text):
    c.file.write_text(f"# Tower\n\n## 1. Den\n\n{text}\n", "utf-8")
    c.do("go den")


def test_a_creature_that_is_only_mentioned_is_offered_unticked(c):
    rewrite(c, "2 goblins. At moonrise their master turns werewolf.")
    with pytest.raises(Asked) as asked:
        answering(c, "meet")
    question = asked.value.question
    assert [option.label for option in question.options[:2]] == ["2 × Goblin", "1 × Werewolf"]
    assert question.chosen == (0,)
    answering(c, "meet", (1,))
    assert [foe.kind for foe in saved(c).foes] == ["Werewolf"]


def test_one_that_was_only_mentioned_is_met_again_until_it_is_beaten(c):
    rewrite(c, "At moonrise the host turns werewolf.")
    answering(c, "meet", (0,))
    c.do("end", "meet", "damage werewolf 99", "end")
    with pytest.raises(Refused, match="Add some with"):
        answering(c, "meet")


def test_a_script_meets_only_those_who_are_counted_and_is_told_of_the_rest(c):
    rewrite(c, "A werewolf, and several goblins.")
    assert '"several goblins" are left out' in said(c.do("meet"))
    assert [foe.kind for foe in saved(c).foes] == ["Werewolf"]
    rewrite(c, "Several goblins.")
    c.do("damage werewolf 99", "end")
    assert "Say how many" in refusal(c, "meet")


def test_taking_says_when_coins_for_each_were_not_added_up(c):
    rewrite(c, "1d4 goblins, each with 2 sp.")
    assert "each is taken only once" in said(c.do(f"take {c.hero}"))


def test_a_shield_of_no_stated_size_is_asked_about(tmp_path):
    c = Campaign(Home(tmp_path / "home"), green().party)
    c.file, hero = tmp_path / "tower.md", c.save.load().characters[0].name
    c.file.write_text("# Den\n", "utf-8")
    c.do(f"adventure {c.file}")
    rewrite(c, "Behind the rack is a shield +1.")
    assert "Large Shield +1" in said(answering(c, f"take {hero}", (0,), "Large Shield"))
    assert "Large Shield +2" in said(answering(c, f'gain {hero} "shield +2"', "Large Shield"))
