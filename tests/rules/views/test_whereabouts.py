"""The Table's line about the place: the turns spent, the light, and the next check."""

import pytest

from rules.base.quantities import HOUR, MINUTE, TURN
from rules.views import players_report
from rules.views.exploring import whereabouts
from rules.views.players import players_view
from saves.home import Home
from tests.campaign import Campaign
from tests.meeting import ace

CAVE = """\
# Cave

## 1. Mouth

Light: daylight

## 2. Shrine

Light: lit

## 3. Pit

> Water drips.

## Wandering monsters

1-in-6 every 3 turns.

1. 2 goblins
2. A draught
"""


@pytest.fixture
def c(tmp_path):
    campaign = Campaign(Home(tmp_path / "home"), ace().party)
    (tmp_path / "cave.md").write_text(CAVE, "utf-8")
    campaign.do(f"adventure {tmp_path / 'cave.md'}")
    return campaign


def after(c, *lines):
    c.do(*lines)
    return whereabouts(c.session.play())


def light(c, *lines):
    here = after(c, *lines)
    return here.is_lit, here.light_left


def test_turns_count_from_the_way_in_and_down_to_the_next_check(c):
    assert after(c, "wait 1 turn") is None
    here = after(c, "go 1", "wait 1 turn", "go 3", "wait 5 minutes")
    assert (here.place, here.turns, here.next_check) == ("3. Pit", 1, 15 * MINUTE)
    assert after(c, "leave", "go 3").turns == 0


@pytest.mark.parametrize(
    ("time", "left"), [("5:59", 0), ("6:00", 12 * HOUR), ("day 2 17:30", 30 * MINUTE), ("18:00", 0)]
)
def test_daylight_lasts_from_six_to_six(c, time, left):
    assert light(c, f"set party time {time}", "go 1") == (bool(left), left)


def test_the_light_that_lasts_longest_is_given(c):
    assert light(c, "go 3") == (False, 0)
    assert light(c, "cast Aldith chant") == (False, 0)
    assert light(c, "gain Durn torch", "light Durn", "wait 1 turn") == (True, 5 * TURN)
    assert light(c, "cast Sael light") == (True, 9 * TURN)
    assert light(c, "go 2") == (True, None)


def test_the_players_report_has_the_words_to_read_aloud_and_their_journal(c):
    c.do("go 3", "note Rope is tied --players", "note The rope is cut")
    sections = {s.title: s for s in players_report.sections(players_view(c.session.play()))}
    assert sections["Here"].text == "Water drips."
    assert [row.cells[1] for row in sections["Journal"].rows] == ["Rope is tied"]
