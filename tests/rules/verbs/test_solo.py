"""A delve with no GM."""

import pytest

from rules.base.errors import Refused
from rules.engine.registry import printed_book
from rules.mechanics.adventure import places
from rules.readers.adventure import shipped
from saves.home import Home
from tests.campaign import Campaign
from tests.meeting import ace
from tests.rules.games.ace.heroes import hero


@pytest.fixture
def alone(tmp_path):
    return Campaign(Home(tmp_path), hero().party)


def test_a_fallen_party_is_warned_before_it_walks_on(alone):
    alone.do("delve --dice 1", "set Kael hp 0")
    warning = alone.do("delve --dice 1").lines[0].text
    assert warning == "Overruled: Nobody in the party is able to walk on."
    assert len(alone.save.load().adventure.rooms) == 2


def test_our_own_creatures_arrive_with_no_report_of_how_they_were_read(alone):
    report = alone.do("delve --dice 5,11,6", "meet")
    assert [line.text.partition(":")[0] for line in report.lines] == ["Candle Thief appears"]
    assert alone.save.load().foes[0].notes == "It goes for the light first."


@pytest.mark.parametrize(
    ("roll", "answer", "has_twist"),
    [
        (10, "Yes, and more so", False),
        (11, "Yes", True),
        (40, "Yes", False),
        (41, "Yes, but…", False),
        (50, "Yes, but…", False),
        (51, "No, but…", False),
        (60, "No, but…", False),
        (61, "No", False),
        (90, "No", False),
        (91, "No, and more so", False),
        (100, "No, and more so", True),
    ],
)
def test_the_oracles_fifths_and_twists_at_even_odds(alone, roll, answer, has_twist):
    data = alone.do(f"ask Is it locked? --dice {roll}").data
    assert (data["answer"], bool(data["twist"])) == (answer, has_twist)


@pytest.mark.parametrize(
    ("odds", "chance"),
    [("1", 1), ("99%", 99), ("50-50", 50), ("fifty-fifty", 50), ("very-likely", 90)],
)
def test_odds_as_people_give_them(alone, odds, chance):
    assert f"yes up to {chance})" in alone.do(f"ask Well? --odds {odds} --dice 2").lines[0].text


@pytest.mark.parametrize("odds", ["0", "100"])
def test_the_oracle_is_not_asked_about_a_certainty(alone, odds):
    with pytest.raises(Refused, match="from 1 to 99"):
        alone.do(f"ask Well? --odds {odds}")


def test_the_dead_do_not_count_towards_the_dungeons_level():
    play = ace("condition Aldith dead", "condition Sael dead", "condition Nim dead").play
    assert places.solo_tables(play) is shipped.solo_tables(printed_book("ace"), 0, ())


def test_a_delve_does_not_put_another_adventure_aside_unwarned(alone):
    alone.do("adventure example", "go 1")
    assert "would put aside" in alone.do("delve").lines[0].text


def test_a_hale_party_delves_on_unwarned_and_reads_each_room(alone):
    lines = [line.text for _ in range(3) for line in alone.do("delve --dice 6").lines]
    assert not any("Overruled" in line for line in lines)
    assert any(line.startswith("Room 1") for line in lines)


def test_a_chamber_that_was_just_seen_gives_way_to_the_next_on_its_table(alone):
    # An empty room, and 66 on the chambers, whose table then wraps. The third follows a check.
    rooms = [alone.do(f"delve --dice {dice}").data["result"] for dice in ("1,66", "1,66", "6,1,66")]
    assert [room.split()[1] for room in rooms] == ["unfinished", "guardroom", "long"]
