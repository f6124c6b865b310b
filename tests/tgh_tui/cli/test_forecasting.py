"""The forecast at a terminal, which refines until it is stopped."""

import json
import re
import sys

import pytest

from tests.shell import invoke

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")


@pytest.fixture(autouse=True)
def close_fight(tmp_path, monkeypatch):
    monkeypatch.setenv("TGH_HOME", str(tmp_path))
    invoke("new Hero --class warrior --stats 10,10,10,10,10,10 --hp 9 --bare")
    assert invoke("foe goblin --hp 8").exit_code == 0


def at_a_terminal(line, stop_at=None):
    import pexpect

    words = ["-m", "tgh_tui", *line.split()]
    child = pexpect.spawn(sys.executable, words, encoding="utf-8", timeout=60, use_poll=True)
    if stop_at:
        child.expect(stop_at)
        child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
    return child.before


def test_it_goes_past_a_thousand_fights_and_ctrl_c_keeps_the_estimate():
    shown = at_a_terminal("forecast", stop_at=r"over [2-9],\d+ fights. Ctrl\+C stops")
    verdict = re.search(
        r"give or take (.*)%, over (.*) fights.\r\n", shown.rpartition("Forecast")[2]
    )
    assert float(verdict[1]) > 0.5 and int(verdict[2].replace(",", "")) >= 2_000
    assert "Tactics" in shown


def test_a_seed_gives_the_same_thousand_fights_as_in_a_pipe():
    verdict = invoke("forecast --seed 1").stdout.splitlines()[1]
    assert verdict.endswith("over 1,000 fights.")
    assert f"{verdict}\r\n" in at_a_terminal("forecast --seed 1")


@pytest.mark.parametrize(("options", "fights"), [("", 1_000), ("--fights 3", 3)])
def test_json_is_one_object_about_the_fights_asked_for(options, fights):
    assert json.loads(at_a_terminal(f"forecast --json {options}"))["fights"] == fights
