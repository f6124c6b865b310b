"""The real app in a real pseudo-terminal, and in places that are not one."""

import os
import re
import signal
import subprocess
import sys

import pytest

from tests.screens.player import Player, open_session

pexpect = pytest.importorskip("pexpect")
LEAVES_THE_SCREEN = "\x1b[?1049l"
BRANN = "new Brann --class warrior --hp 20 --bare"


@pytest.fixture
def launch(tmp_path):
    started = []

    def launch(*args, program=("-m", "tgh_tui"), **env):
        env = os.environ | {"TGH_HOME": str(tmp_path), "TERM": "xterm-256color"} | env
        app = pexpect.spawn(
            sys.executable, [*program, *args], env=env, encoding="utf-8", timeout=30
        )
        started.append(app)
        return app

    open_session(tmp_path, BRANN)
    yield launch
    for app in started:
        app.close(force=True)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_loses_nothing_and_gives_the_terminal_back(launch, tmp_path, number):
    app = launch()
    app.expect("20/20")
    app.send("-7\r")  # in one burst, as a quick hand or a slow link would
    app.expect("13/20")
    app.kill(number)
    app.expect_exact(LEAVES_THE_SCREEN)
    app.expect(pexpect.EOF)
    assert Player(tmp_path)["Brann"]["hp"] == 13


def test_a_closed_terminal_ends_the_app(launch, tmp_path):
    app = launch()
    app.expect("20/20")
    app.send("-7\r")
    app.expect("13/20")
    app.ptyproc.fileobj.close()
    app.wait()
    assert Player(tmp_path)["Brann"]["hp"] == 13
    assert not (tmp_path / "reports").exists()


@pytest.mark.parametrize("window", [(), ("watch",)])
def test_an_open_window_shows_a_change_from_outside(launch, tmp_path, window):
    app = launch(*window)
    app.expect("20/20")
    open_session(tmp_path, "damage Brann 9")
    app.expect("11/20")
    app.send("q")
    app.expect(pexpect.EOF)
    assert app.wait() == 0


def test_no_color_draws_no_colour(launch):
    app = launch(NO_COLOR="1", COLORTERM="truecolor")
    app.expect("help")
    assert "▶" in app.before
    assert not re.search(r"[\[;][34]8;[25];", app.before)


def test_the_demo_leaves_nothing_behind(launch, tmp_path):
    app = launch("demo", "--game", "ace")
    app.expect("Dire Wolf")
    app.send("q")
    app.expect(pexpect.EOF)
    assert [listing.name for listing in open_session(tmp_path).home.parties()] == ["First Party"]


def test_an_unexpected_error_names_its_report_and_keeps_the_save(launch, tmp_path):
    sabotage = "import screens.shop as s, tgh_tui.main as m; s.Shop.draw = None; m.main()"
    app = launch(program=("-c", sabotage))
    app.expect("20/20")
    app.send("-7\r3")
    app.expect_exact(LEAVES_THE_SCREEN)
    app.expect(pexpect.EOF)
    (report,) = (tmp_path / "reports").iterdir()
    assert str(report) in app.before
    assert "Traceback" not in app.before
    assert "TypeError" in report.read_text(encoding="utf-8")
    assert app.wait() == 1
    assert Player(tmp_path)["Brann"]["hp"] == 13


def test_with_no_terminal_there_is_a_one_line_reason(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "tgh_tui"],
        env=os.environ | {"TGH_HOME": str(tmp_path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "The app needs a terminal. Without one, use the verbs: tgh --help"
    ]
