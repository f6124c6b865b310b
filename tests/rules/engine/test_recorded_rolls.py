"""Each roll that a table watches leaves a record, and the players get only theirs."""

from rules.views.players import players_log
from saves.home import Home
from tests.campaign import Campaign
from tests.green_hack import new, table
from tests.table import Table

KAEL = "new Kael --game ace --class warrior --race human --stats 10,10,10,10,10,10 --hp 20 --bare"


def rolls_of(t, line):
    """The GM's records of it, and the players'."""
    done = t.do(line)
    lines = done.lines[-len(t.log) :] if isinstance(t, Table) else done.lines
    seen = [line.roll for line in players_log(lines) if line.roll]
    return [line.roll for line in lines if line.roll], seen


def campaign(folder):
    return Campaign(Home(folder), table(new("warrior")).party)


def told(roll):
    return roll.kept, roll.need, roll.outcome


def test_morale_holds_at_or_under_the_score_and_players_see_only_the_rout():
    t = Table("ace").do(KAEL, "foe 2 goblin")
    [held], seen = rolls_of(t, "morale --ml 7 --dice 7")
    assert (told(held), seen, t.lines[-1].players) == ((7, "2-7", "holds"), [], "")
    t.do("fight")
    [broke], seen = rolls_of(t, "morale --ml 7 --dice 8")
    assert (told(broke), seen) == ((8, "2-7", "breaks"), [])
    assert [line.players for line in t.lines[-2:]] == ["", "Goblin 1 and Goblin 2 routed"]


def test_the_oracle_has_its_question_and_a_twist_does_not_take_its_place(tmp_path):
    [roll], seen = rolls_of(campaign(tmp_path), "ask Is it locked? --odds likely --dice 44")
    assert (roll.doing, *told(roll)) == ("Is it locked?", 44, "1-75", "Yes")
    assert seen == []


def test_a_reaction_is_the_gms():
    [roll], seen = rolls_of(table(new("warrior"), "foe goblin"), "reaction --dice 5")
    assert (roll.kept, "friends" in roll.outcome, seen) == (5, True, [])


def test_out_of_action_is_for_all_to_see():
    t = table(new("warrior", hp=5), "damage Brann 9")
    [roll], [seen] = rolls_of(t, "recover Brann --dice 3,2")
    assert (roll.kept, roll.outcome.lower()) == (3, "cracked bones")
    assert told(seen) == told(roll)


def test_wandering_checks_and_tables_are_the_gms(tmp_path):
    t = campaign(tmp_path)
    t.do("delve")
    rolls, seen = rolls_of(t, "wait 2 turns --dice 6")
    assert ([told(roll) for roll in rolls], seen) == ([(6, "1", "nothing comes")], [])
    [roll], seen = rolls_of(t, 'table "1. Rain 2. Snow" --dice 2')
    assert (roll.kept, roll.extent, seen) == (2, "Snow", [])


def test_a_burning_torch_drops_a_size_on_1_or_2():
    t = table(new("warrior"), "gain Brann torch", "light Brann torch")
    rolls, seen = rolls_of(t, "wait 1 hour --dice 2")
    assert told(rolls[0]) == told(seen[0]) == (2, "3+", "drops to d4")


def test_aces_initiative_shows_the_players_only_who_is_first():
    [roll], [seen] = rolls_of(Table("ace").do(KAEL, "foe goblin"), "fight --dice 6,1")
    assert (roll.kept, roll.outcome) == (6, "party first")
    assert (seen.dice, seen.outcome, seen.extent) == ((), "party first", "")


def test_an_amount_is_the_roll_only_where_there_is_no_other():
    t = table(new("warrior"), "foe ogre --hp 30", "fight --dice 1", "damage Brann 20")
    [roll], [seen] = rolls_of(t, "heal Brann 2d4+1 --dice 5")
    assert roll.kept == seen.kept == 6
    [roll], seen = rolls_of(t, "heal ogre 1d6 --dice 4")
    assert (roll.kept, seen) == (4, [])
    assert [roll.kept for roll in rolls_of(t, "attack Brann ogre --dice 9,3")[0]] == [9]
    assert [roll.kept for roll in rolls_of(t, "level Brann --dice 7")[0]] == [7]
    assert rolls_of(t, "heal Brann 3") == ([], [])
