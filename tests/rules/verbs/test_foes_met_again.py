"""What the GM hid or set on a foe is still so when the party comes back to it."""

import json

import pytest

from saves.home import Home
from tests.campaign import Campaign
from tests.meeting import ace, green

MILL = "# Mill\n\n## 1. Loft\n\nTwo goblins wait.\n\nScarecrow (AC 12, HD 1, HP 4)\n"


def in_the_loft(game, tmp_path):
    campaign, file = Campaign(Home(tmp_path / "home"), game().party), tmp_path / "mill.md"
    file.write_text(MILL, "utf-8")
    campaign.do(f"adventure {file}", "go 1", "meet")
    return campaign


@pytest.mark.parametrize("game", [green, ace])
def test_hidden_and_disguised_foes_stay_so(game, tmp_path):
    c = in_the_loft(game, tmp_path)
    c.do("hide goblins", "hide scarecrow --as Miller", "next", "end")
    said = [line.text for line in c.do("meet").lines]
    assert sum("is still hidden from the players" in text for text in said) == 2
    assert "Scarecrow is still shown to the players as Miller" in said
    seen = json.dumps(c.do("next", "show --players").data)
    assert "Miller" in seen
    assert "Goblin" not in seen
    assert "Scarecrow" not in seen


def test_a_revealed_foe_comes_back_as_it_is(tmp_path):
    c = in_the_loft(ace, tmp_path)
    c.do("hide scarecrow --as Miller", "reveal scarecrow", "end", "meet", "next")
    assert all(foe.is_plain for foe in c.save.load().foes)


def test_a_level_that_was_set_is_kept(tmp_path):
    c = in_the_loft(ace, tmp_path)
    c.do("set scarecrow level 5", "end", "meet")
    assert "Scarecrow casts Shield, as level 5" in c.do("cast scarecrow shield").lines[0].text
