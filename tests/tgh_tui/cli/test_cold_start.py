"""A cold verb is mostly imports, so a new one must be asked for here, or be made on use."""

import subprocess
import sys

import pytest

from rules.base.games import GAMES
from tests.shell import invoke

PACKAGES = ("rules", "saves", "tgh_tui", "screens")
FOR_DICE = (
    "__future__, collections.abc, contextlib, errno, gc, importlib, random, re, runpy, typing"
)
FOR_DICE += ", unicodedata"
FOR_SAVING = f"{FOR_DICE}, copy, datetime, encodings.utf_8_sig, fcntl, msgspec, pathlib, tomli"
FOR_SAVING += ", threading, tomli_w, zlib"


def imported(*args):
    command = [sys.executable, "-X", "importtime", *args]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}


@pytest.mark.skipif(sys.platform == "win32", reason="it loads modules of its own")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "libraries", "most_of_our_own"),
    [("roll d6", FOR_DICE, 36), ("damage Brann 1", FOR_SAVING, 140), ("wait", FOR_SAVING, 140)],
    ids=["roll", "damage", "wait"],
)
def test_a_quick_verb_imports_only_what_it_needs(
    tmp_path, monkeypatch, game, line, libraries, most_of_our_own
):
    monkeypatch.setenv("TGH_HOME", str(tmp_path))
    assert invoke(f"new Brann --game {game} --hp 9 --yes").exit_code == 0
    modules = imported("-m", "tgh_tui", *line.split())
    own = {name for name in modules if name.partition(".")[0] in PACKAGES}
    assert modules - own - imported("-c", f"import {libraries}") == set()
    assert "tgh_tui.cli.shell" in own and len(own) <= most_of_our_own
