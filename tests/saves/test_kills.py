"""A writer killed in mid-write. TGH_KILLS sets how many times."""

import os
import random
import time

import pytest

from saves.home import Home
from tests.saves.samples import child, earn, history_file, notices, party, purse, texts

WRITER = """
save = home.last()
while True:
    print(save.change(earn).characters[0].copper, flush=True)
"""
DIE_AT = """
real = os.replace
def dying(*paths):
    if {replaced}:
        real(*paths)
    os._exit(9)
os.replace = dying
save = home.last()
save.{call}
"""


def test_kills_at_random_moments(home):
    home.create(party(*(f"Hero {n}" for n in range(20)))).close()
    moments = random.Random(6)
    for _ in range(int(os.environ.get("TGH_KILLS", 12))):
        with child(home, WRITER) as writer:
            first = writer.stdout.readline()
            time.sleep(moments.random() * 0.02)
            writer.kill()
            shown = int((first + writer.stdout.read()).split()[-1])
        save = Home(home.root).last()
        saved = purse(save)
        assert saved in (shown, shown + 1)
        for step, to in (("undo", 1), ("redo", 0)):
            save.travel(step)
            assert purse(save) == saved - to
        save.close()
    assert texts(save.log()) == [f"Earns {n}" for n in range(1, saved + 1)]
    for copper in reversed(range(saved)):
        save.travel("undo")
        assert purse(save) == copper
    assert os.listdir(home.parties_folder) == [save.path.name]
    assert (os.listdir(home.history.path), notices(home)) == ([history_file(save).name], "")
    save.close()


@pytest.mark.parametrize("replaced", [False, True])
@pytest.mark.parametrize(
    ("call", "by"), [("change(earn)", 1), ("travel('undo')", -1), ("travel('redo')", 1)]
)
def test_a_death_on_either_side_of_the_replace(home, save, call, by, replaced):
    for _ in range(3):
        save.change(earn)
    save.travel("undo")
    with child(home, DIE_AT.format(call=call, replaced=replaced)) as writer:
        assert writer.wait() == 9
    assert texts(save.log()) == [f"Earns {n + 1}" for n in range(2 + by * replaced)]
    assert notices(home) == ""
    for copper in range(2 + by * replaced, 0, -1):
        assert purse(save) == copper
        save.travel("undo")
    assert purse(save) == 0
