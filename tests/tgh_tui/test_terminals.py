"""The real app in a real pseudo-terminal, and in places that are not one."""

import os
import re
import select
import signal
import subprocess
import sys

import pytest

from rules.views import summary
from tests.screens.player import open_session

pexpect = pytest.importorskip("pexpect")
LEAVES_THE_SCREEN = "\x1b[?1049l"
BRANN = "new Brann --class warrior --hp 20 --bare"


def saved(folder):
    play = open_session(folder).play()
    return summary.of_creature(play, play["Brann"])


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
    assert saved(tmp_path)["hp"] == 13


def test_a_burst_of_keys_is_taken_in_order(launch, tmp_path):
    open_session(tmp_path, "set Brann max_hp 50", "set Brann hp 50")
    app = launch()
    app.expect("50/50")
    app.send("-7\r-12\r-3\rq")
    app.expect(pexpect.EOF)
    log = " ".join(line.text for line in open_session(tmp_path).save.log(3))
    assert re.findall(r"takes ([0-9]+)", log) == ["7", "12", "3"]
    assert saved(tmp_path)["hp"] == 28


def test_keys_typed_before_the_first_frame_are_kept(launch, tmp_path):
    app = launch()
    app.expect_exact("\x1b[?1049h")
    app.expect_exact("\x1b[?2004h")  # the last thing that Textual sets up
    app.send("-7\r3rope\r1q")
    app.expect(pexpect.EOF)
    assert (saved(tmp_path)["hp"], saved(tmp_path)["items"][-1]["name"]) == (13, "50' Rope")


def test_an_input_methods_commit_arrives_whole(launch, tmp_path):
    app = launch()
    app.expect("20/20")
    assert not re.search(r"\x1b\[>[0-9]+u", app.before)  # the kitty keyboard mode garbles it
    app.send(":set brann notes 呪われた剣を持っている\rq")
    app.expect(pexpect.EOF)
    assert saved(tmp_path)["notes"] == "呪われた剣を持っている"


def test_a_byte_that_is_not_utf8_is_passed_over(launch, tmp_path):
    app = launch()
    app.expect("20/20")
    os.write(app.child_fd, b"\xff-\xe97\r")
    app.expect("13/20")
    app.send("q")
    app.expect(pexpect.EOF)
    assert app.wait() == 0


@pytest.mark.parametrize("stop", ["SIGTSTP", "SIGSTOP"])
def test_the_screen_comes_back_after_a_suspend(launch, stop):
    app = launch()
    app.expect(r"\? help|help ")
    app.kill(getattr(signal, stop))
    for _ in range(600):  # it cannot stop until what it has written has been read
        if select.select([app.child_fd], [], [], 0.05)[0]:
            os.read(app.child_fd, 1 << 16)
        elif os.waitpid(app.pid, os.WUNTRACED | os.WNOHANG)[0]:
            break
    app.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0)
    app.kill(signal.SIGCONT)
    app.expect_exact("\x1b[?1049h")
    app.expect("20/20")
    app.send("-7\r")
    app.expect("13/20")


def test_a_terminal_that_closes_as_the_app_quits_does_not_restart_it(launch):
    closing = (  # a terminal sends SIGCONT as it closes
        "import screens, signal, tgh_tui.main as m; "
        "from textual.drivers.linux_driver import LinuxDriver as D; close = D.close; "
        "D.close = lambda self: (close(self), signal.raise_signal(signal.SIGCONT)); m.main()"
    )
    app = launch(program=("-c", closing))
    app.expect("20/20")
    app.send("q")
    app.expect_exact(LEAVES_THE_SCREEN)
    assert app.expect_exact([pexpect.EOF, "\x1b[?1049h"]) == 0


def test_a_signal_saves_a_draft(launch, tmp_path):
    app = launch()
    app.expect("20/20")
    app.send(":set brann notes\rowes¶")
    app.expect("¶")
    app.kill(signal.SIGHUP)
    app.expect(pexpect.EOF)
    assert saved(tmp_path)["notes"] == "owes¶"


def test_a_letter_hard_on_the_heels_of_escape_is_two_keys(launch):
    app = launch()
    app.expect("20/20")
    app.send("t\x1bq")
    app.expect(pexpect.EOF)
    assert app.wait() == 0


def test_textuals_own_panic_is_a_crash_like_any_other(launch, tmp_path):
    sabotage = (
        "import screens, textual._xterm_parser as x, tgh_tui.main as m; feed = x.XTermParser.feed; "
        "x.XTermParser.feed = lambda self, text: 1 / 0 if '!' in text else feed(self, text); "
        "m.main()"
    )
    app = launch(program=("-c", sabotage))
    app.expect("20/20")
    app.send("!")
    app.expect(pexpect.EOF)
    (report,) = (tmp_path / "reports").iterdir()
    assert "Traceback" not in app.before
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
    assert app.wait() == 1


def test_a_closed_terminal_ends_the_app(launch, tmp_path):
    app = launch()
    app.expect("20/20")
    app.send("-7\r")
    app.expect("13/20")
    app.ptyproc.fileobj.close()
    app.wait()
    assert saved(tmp_path)["hp"] == 13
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
    assert "●" in app.before
    assert not re.search(r"[\[;][34]8;[25];", app.before)


def test_the_demo_leaves_nothing_behind(launch, tmp_path):
    app = launch("demo", "--game", "ace")
    app.expect("Dire Wolf")
    app.send("q")
    app.expect(pexpect.EOF)
    assert [listing.name for listing in open_session(tmp_path).home.parties()] == ["First Party"]


def test_an_unexpected_error_names_its_report_and_keeps_the_save(launch, tmp_path):
    sabotage = "import screens.shop as s, tgh_tui.main as m; s.ShopScreen.draw = None; m.main()"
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
    assert saved(tmp_path)["hp"] == 13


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
