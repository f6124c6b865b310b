"""An hour does not pass in the middle of a fight unless the GM means it to."""

import pytest

from tests.green_hack import new, table


@pytest.mark.parametrize("line", ["rest", "sleep", "wait 2 hours"])
def test_settling_down_in_a_fight_gets_a_warning(line):
    t = table(new("warrior"), "foe goblin", "fight")
    with pytest.raises(AssertionError, match="unexpected question: The fight has not ended"):
        t.do(line, answers=[])


def test_foes_that_are_only_made_ready_do_not_trouble_a_rest():
    assert table(new("warrior"), "foe goblin").do("rest", answers=[]).questions == []
