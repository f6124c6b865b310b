"""The `tgh` command: in this process, and as a real one where it matters."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig

import pytest

from saves.home import Home
from tests.random_play import adventure
from tests.shell import invoke
from tgh_tui.cli.verbs import VERBS

COMMAND = [sys.executable, "-m", "tgh_tui"]
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal or shell")
ENDING = [verb for verb in VERBS if verb.name != "serve"]  # which runs until it is stopped
each_verb = pytest.mark.parametrize("verb", ENDING, ids=lambda verb: verb.name)


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("TGH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


def saved(game):
    home = Home()
    path = home.create(adventure(game)).path
    home.history.close()
    return path


@pytest.fixture
def crypt():
    return saved("green-hack")


def run(line):
    result = invoke(line)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def data(line):
    return json.loads(run(f"{line} --json"))


def refused(line, status=1):
    result = invoke(line)
    assert (result.exit_code, result.stdout) == (status, "")
    return result.stderr


def names(party=""):
    return [character["name"] for character in data(f"show {party}")["characters"]]


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*.t*")}


@pytest.mark.parametrize(
    ("line", "status", "reason"),
    [
        ("damage nobody 3", 1, 'No character or foe matches "nobody"'),
        ("damage gob 9", 1, "could be Goblin 1, Goblin 2 or Goblin 3"),
        ("damage Brann -7", 1, "`heal` adds it"),
        ("earn Brann 1,25", 1, "without the comma"),
        ("test Pim DEX --dice 21", 1, "d20 cannot show 21"),
        ("buy Brann plate", 1, "Add --yes to go ahead"),
        ("show --party nowhere", 1, "Try The Sunken Crypt"),
        ("show --party nowhere.toml", 1, "There is no file"),
        ("new brann", 1, "The name Brann is already in use"),
        ("redo", 1, "nothing to redo"),
        ("damage Brann", 2, "AMOUNT is missing"),
        ("condition Goblin 1", 2, "NAME is missing"),
        ("rest now", 2, "takes no words"),
        ("dmage", 2, "Did you mean damage?"),
        ("rest --dry", 2, "Did you mean --dry-run?"),
        ("rest -y", 2, "has no option -y"),
        ("new --level", 2, "--level"),
        ("party open", 2, "NAME is missing"),
        ("new --class --yes", 2, "--class needs a value"),
        ("rest --yes=no", 2, "takes no value"),
        ("export --format pdf", 2, "toml, markdown or html"),
        ("demo now", 2, "takes no words"),
        ("watch --json", 2, "has no option --json"),
        ("help dmage", 2, "Did you mean damage?"),
        ("--json show", 2, "Options follow the verb"),
        ("--party crypt show", 2, "Options follow the verb"),
    ],
)
def test_a_refusal_has_its_status_and_reason_and_changes_nothing(root, crypt, line, status, reason):
    before = contents(root)
    assert reason in refused(line, status)
    assert contents(root) == before


@pytest.mark.parametrize("line", ["--help", "-h", "help"])
def test_help_lists_every_verb(line):
    assert set(re.findall(r"(?m)^  (\w+) ", run(line))) >= {verb.name for verb in VERBS}


@each_verb
def test_each_verb_has_help_with_an_example(verb):
    assert run(f"help {verb.name}") == run(f"{verb.name} -h")
    assert f"Example: tgh {verb.name}" in run(f"{verb.name} --help")


BEFORE = {
    "recover": ["end", "damage Ysolde 99"],
    "dismiss": ["cast Odo bless --yes"],
    "split": ["swarm goblin"],
    "undo": ["rest"],
    "amend": ["note Berta"],
    "erase": ["note Berta"],
    **{verb: ["adventure example", "go 3"] for verb in ("go", "leave", "meet", "threats")},
    "take": ["adventure example", "go 2"],
    "redo": ["rest", "undo"],
    "back": ["remove Pim"],
    "import": ["export Brann --output brann.toml", "remove Brann"],
    "keep": ["foe Cave Troll --hd 6"],
    "order": ["fight --dice 1,1,1,1,1,1 --yes"],
    "onslaught": ["fight --dice 20,20,20,20,20,20 --yes"],
    "new": ["remove Ysolde"],
    "restore": ["rest"],
    "light": ["gain Odo torch"],
    "kit": ["earn Pim 50", "drop Pim backpack", "drop Pim candlesticks --all"],
}


@pytest.fixture
def ready(verb):
    """A party on which the verb's own example works."""
    path = saved("ace" if verb.name in ("xp", "morale") else "green-hack")
    for line in BEFORE.get(verb.name, ()):
        run(line)
    if verb.name == "restore":
        path.write_text("broken = ")


@each_verb
def test_each_example_prints_one_json_object_and_a_dry_run_saves_nothing(root, verb, ready):
    line, before = f"{verb.example} --yes --seed 1", contents(root)
    trial = data(f"{line} --dry-run")
    assert contents(root) == before
    real = data(line)
    assert all(isinstance(text, str) for text in real["log"])
    if verb.reach == "changes":
        assert real == trial
        assert real["log"] == data("log")["log"][-len(real["log"]) :]


@pytest.mark.parametrize("line", ["new", "foe 3 goblin", "party new Second", "show", "roll d6"])
def test_a_dry_run_makes_no_files(root, line):
    assert "nothing was saved" in invoke(f"{line} --dry-run").stderr
    assert not root.exists()


def test_a_dry_undo_leaves_the_step_to_be_undone(crypt):
    run("damage Brann 1")
    assert run("undo --dry-run") == run("undo")


@pytest.mark.skipif(sys.platform != "linux", reason="each system has its own folder")
def test_without_tgh_home_saves_go_to_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("TGH_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    run("new Brann")
    assert data("show")["file"].startswith(str(tmp_path / "data" / "tgh"))


def test_a_party_is_picked_by_name_or_file_and_the_last_used_is_the_default(crypt, tmp_path):
    run("new Durn --game ace")
    assert names() == ["Durn"]
    assert names("--party SUNKEN")[0] == "Brann"
    shutil.copy(crypt, tmp_path / "copy.toml")
    run("remove Brann --party copy.toml")
    assert names() == ["Odo", "Pim", "Ysolde"]
    assert names(f"--party {shlex.quote(str(crypt))}")[0] == "Brann"
    assert "Leave out --party" in refused("new --game ace --party sunken")


def test_real_dice_are_one_number_a_term_and_the_app_rolls_the_rest():
    assert data("roll 3d4 + d8 + 1 --dice 12,8,99")["total"] == 21
    assert data("roll d20 + d1 --dice 14")["total"] == 15
    assert "3d4 cannot show 2" in refused("roll 3d4 --dice 2")


def test_a_seed_repeats_its_rolls():
    first, again, other = (run(f"new --count 3 --dry-run --seed {seed}") for seed in (7, 7, 8))
    assert first == again != other
    assert run("new --count 3 --seed 7") == first


def test_yes_overrules_a_warning_and_the_log_says_so(crypt):
    run("buy Brann plate --yes")
    assert "Overruled: Brann has" in run("log")


def test_a_script_gets_the_answer_that_spends_nothing():
    for line in ("new Brann --class warrior --hp 30 --bare", "gain Brann small shield", "foe ogre"):
        run(line)
    run("equip Brann shield")
    assert "Brann takes" in run("attack ogre Brann --dice 19")
    assert "sunders" in run("attack ogre Brann --dice 19 --sunder")


def test_an_exact_name_wins_then_a_prefix_then_a_part():
    for name in ("Ann", "Annis", "Joanne", "Zoë"):
        run(f"new {name}")
    found = [data(f"show {text}")["name"] for text in ("ANN", "anni", "anne", "zoe")]
    assert found == ["Ann", "Annis", "Joanne", "Zoë"]
    assert '"an" could be Ann or Annis.' in refused("show an")


def test_names_need_no_quotes(crypt):
    run("foe Cave Troll --hd 6 --hp 30")
    assert "Goblin 2 takes 1" in run("damage goblin 2 1")
    assert "Brann can attack" in refused("attack Brann", 2)
    assert "Cave Troll can attack" in refused("attack cave troll", 2)
    assert "Cave Troll heals" in run("cast odo cure light wounds --on cave troll --yes")
    assert "Prone 2 rounds" in run("condition cave troll prone --for 2 rounds")
    assert "Sir Kay joins" in run("new --class warrior Sir Kay")
    assert data("new Mab --spell magic missile")["name"] == "Mab"


def test_values_may_be_negative_or_joined_on_and_two_dashes_end_the_options(crypt):
    assert run("test Pim DEX --bonus -2 --seed 3") == run("test Pim DEX --bonus=-2 --seed=3")
    run("set Pim notes -- --yes -x")
    assert "--yes -x" in run("show Pim")


def test_the_version():
    assert re.fullmatch(r"tgh, version [0-9.]+\n", run("--version"))


def test_undo_and_redo_step_one_action_and_a_new_one_clears_redo(crypt):
    for line in ("damage Brann 1", "damage Brann 2", "undo", "undo", "redo"):
        run(line)
    assert data("show Brann")["hp"] == 18
    assert data("log --lines 1")["log"] == ["Brann takes 1: 18/19"]
    run("damage Brann 3")
    assert "nothing to redo" in refused("redo")


def test_a_removed_character_comes_back_even_if_the_name_is_taken(crypt):
    assert "Nobody has been removed" in refused("back")
    for line in ("remove Pim", "new Pim", "rename Pim Pip", "back pim"):
        run(line)
    assert data("show Pim")["hp"] == 6


def test_parties_are_made_opened_removed_and_brought_back(crypt):
    run("party new Second Company --game ace")
    assert data("show")["game"] == "ace"
    assert "already a party" in refused("party new second company")
    assert "already a party" in refused("party new second company --dry-run")
    run("party sunken")
    run("party remove --dry-run")
    assert re.search(r"▶ +The Sunken Crypt", run("list"))
    assert "party back the-sunken-crypt" in run("party remove")
    assert [party["name"] for party in data("list")["parties"]] == ["Second Company"]
    run("party back sunken --dry-run")
    run("party back the-sunken-crypt")
    assert names()[0] == "Brann"


@pytest.mark.parametrize("line", ["list --json", "damage Brann 1"])
def test_a_missing_save_is_told_once_and_apart_from_the_output(crypt, line):
    run("rest")
    crypt.unlink()
    result = invoke(line)
    assert "is missing" in result.stderr and "party back the-sunken-crypt" in result.stderr
    assert json.loads(result.stdout or "{}").get("parties", []) == []
    assert "is missing" not in invoke(line).stderr
    run("party back the-sunken-crypt")
    assert crypt.exists()


def test_a_broken_save_is_named_left_alone_and_restored(crypt):
    run("damage Brann 1")
    crypt.write_text("name = ")
    assert "tgh restore" in refused("damage Brann 1")
    assert crypt.read_text() == "name = "
    assert "Broken" in run("list")
    assert "The broken file is kept" in run("restore")
    assert data("show Brann")["hp"] == 18


def test_the_rules_need_no_party(root):
    assert data("rules sleep")["articles"][0]["name"] == "Sleep"
    assert "Did you mean Goblin?" in refused("rules gobiln --game ace")
    assert not root.exists()


@each_verb
def test_control_characters_in_any_argument_never_reach_the_output(crypt, verb):
    nasty = "a\x1b[2J\x9b\x07\u202e\rb"
    example = shlex.split(verb.example)
    lines = [[*example[:at], nasty, *example[at + 1 :]] for at in range(1, len(example) + 1)]
    options = [param.name for param in verb.params if param.option and param.kind != "flag"]
    lines += [[*example, f"--{name}", nasty] for name in options]
    for words in lines:
        assert not CONTROL.search(invoke([*words, "--yes"]).output), words
    assert not CONTROL.search(run("log") + run("list"))


@pytest.mark.parametrize(
    "line", ["@", "--@", "show --@", "show --party @", "show --party @.toml", "roll d6 --dice @"]
)
def test_nor_do_they_through_a_usage_error(line):
    result = invoke(line.replace("@", "x\x1b[2J").split())
    assert result.exit_code in (1, 2)
    assert not CONTROL.search(result.output)


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("roll 10001d6", "10,000"),
        ("odds 1000d1000", "100 dice"),
        ("new --count 501", "500"),
        ("new --level 1000000", "100"),
        ("foe 1000000000 goblin", "1,000"),
        ("foe 10000d1000000 goblin --swarm", "Even a swarm stops at 1,000,000,000"),
        ("foe Titan --hd 1000000", "10,000"),
        ("wait 1000000000 years", "1,000 years"),
        ("forecast --fights 1000000000", "1,000,000"),
        (f"new {'x' * 81}", "80"),
        pytest.param(f"set Brann notes {'x' * 100_001}", "100,000", id="notes"),
        pytest.param(f"damage {'x ' * 200_001}", "200,000", id="words"),
    ],
)
def test_a_limit_is_refused_and_stated(crypt, line, limit):
    assert limit in refused(line.split())


def test_twenty_commands_at_once_lose_no_update_even_as_the_party_is_made():
    started = [subprocess.Popen([*COMMAND, "new"], stdout=subprocess.DEVNULL) for _ in range(20)]
    assert [process.wait() for process in started] == [0] * 20
    assert len(set(names())) == 20
    assert len(data("list")["parties"]) == 1
    run("undo")
    assert len(names()) == 19


@pytest.mark.parametrize("line", ["damage Brann 1", "show", "show --json", "export", "--help"])
def test_a_closed_pipe_is_no_failure(crypt, line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *line.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@posix
def test_it_runs_with_its_streams_closed(crypt):
    script = f"{shlex.join(COMMAND)} damage Brann 1 <&- >&- 2>&-"
    assert subprocess.run(["sh", "-c", script]).returncode == 0
    assert data("show Brann")["hp"] == 18


def test_an_unexpected_error_keeps_the_save_and_names_its_report(root, crypt):
    before = crypt.read_bytes()
    script = "import rules.mechanics.creatures.harm as h, tgh_tui.main as m; del h.hurt; m.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "damage", "Brann", "1"], capture_output=True, text=True
    )
    (report,) = (root / "reports").iterdir()
    assert done.returncode == 1
    assert str(report) in done.stderr
    assert "Traceback" not in done.stderr
    assert "AttributeError" in report.read_text()
    assert crypt.read_bytes() == before


def converse(line, *exchanges):
    """At a terminal: wait for each question, and type its answer. Gives the status and the end."""
    import pexpect

    words = [*COMMAND[1:], *line.split()]
    child = pexpect.spawn(COMMAND[0], words, encoding="utf-8", timeout=60, use_poll=True)
    for question, answer in exchanges:
        child.expect_exact(question)
        child.send(answer)
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus, child.before


@posix
def test_a_terminal_is_asked_for_what_is_missing_and_again_after_a_slip(crypt):
    exchanges = [("Who? [1]: ", "zzz\n"), ("No choice matches", "2\n"), ("Damage to Odo", "x\n")]
    status, end = converse("damage", *exchanges, ("Cannot read", "3\n"))
    assert status == 0
    assert "Odo takes 3" in end


@posix
@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("\n", 1), ("\x03", 1), ("\x04", 1)])
def test_a_terminal_is_asked_about_a_warning(crypt, answer, status):
    before = crypt.read_bytes()
    assert converse("pay Brann 999", ("Go ahead? [y/N]: ", answer))[0] == status
    assert (crypt.read_bytes() == before) == bool(status)


@posix
def test_a_terminal_picks_several_targets(crypt):
    status, end = converse("cast Ysolde web", ("with commas", "1, goblin 2, goblin 2\n"))
    assert status == 0
    assert "Ghoul 1 and Goblin 2" in end


@posix
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["dam"], ["damage"]),
        (["damage", "ghoul"], ["'Ghoul 1'", "'Ghoul 2'"]),
        (["cast", "Odo", "b"], ["Bless"]),
        (["attack", "'Ghoul 1'", "y"], ["Ysolde"]),
        (["new", "--game", "ace", "--class", "ro"], ["Rogue"]),
        (["rest", "--dr"], ["--dry-run"]),
        (["show", "--party", "the"], ["'The Sunken Crypt'"]),
        (["wat"], ["watch"]),
        (["--par"], ["--party"]),
        (["demo", "--game", "a"], ["ace"]),
        (["export", "--format", "h"], ["html"]),
        (["cast", "Odo", "--yes", "bless", "--on", "y"], ["Ysolde"]),
        (["party", "open", ""], ["'The Sunken Crypt'"]),
    ],
)
def test_tab_completes_in_bash(crypt, words, offered):
    script = (
        'eval "$(_TGH_COMPLETE=bash_source tgh)"; COMP_WORDS=(tgh "$@"); COMP_CWORD=$#; '
        '_tgh_completion tgh; printf "%s\\n" "${COMPREPLY[@]}"'
    )
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))
    done = subprocess.run(
        ["bash", "-c", script, "bash", *words],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines() == offered


@pytest.mark.skipif(not shutil.which("zsh"), reason="needs zsh")
def test_the_zsh_line_needs_nothing_before_it(tmp_path):
    script = 'eval "$(_TGH_COMPLETE=zsh_source tgh)"; print $_comps[tgh]'
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))
    env = os.environ | {"PATH": path, "ZDOTDIR": str(tmp_path)}
    done = subprocess.run(["zsh", "-fc", script], env=env, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("_tgh_completion\n", "")
